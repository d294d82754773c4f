"""`lexdb type-text`."""

import sys
from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import chain, groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import lexdb
from lexdb.cli import options as opt
from lexdb.cli import output
from lexdb.export.files import replacing
from lexdb.session import DEFAULT_CORPUS, Session

if TYPE_CHECKING:
    from lexdb.semtyping.passages import Passage

_LEGEND = "Slots in brackets are adjuncts. ! marks an argument that does not fit its verb; fit is in bits."
_BASES = {
    "bundled": "from the bundled lexicon",
    "slot": "from the slot alone",
    "head": "unknown verb or slot",
    "none": "unknown verb and noun",
}


class Written(StrEnum):
    table = "table"
    tsv = "tsv"
    json = "json"
    conllu = "conllu"
    brat = "brat"
    html = "html"


def type_text(
    paths: opt.Paths,
    format: Annotated[
        Written, typer.Option(help="table, tsv, json (one object an argument), conllu, brat or html.")
    ] = Written.table,
    folder: Annotated[
        Path | None,
        typer.Option("--brat-folder", help="For brat: write a .txt and an .ann here for each file."),
    ] = None,
    from_: opt.From = None,
    jobs: opt.Jobs = None,
    model: opt.Model = None,
    corpus: opt.Corpus = DEFAULT_CORPUS,
    db: opt.Db = None,
) -> None:
    """Give a semantic type to each verb argument of raw text or parser output. Nothing is stored.

    Example: lexdb type-text article.txt --format json
    """
    from lexdb.ingest.batches import read_files
    from lexdb.semtyping.lexicons import Bundled
    from lexdb.semtyping.passages import typed_passages

    lexicon = Session(db, corpus).typing_lexicon()
    reads = read_files(paths, from_, model, jobs)
    typed = (passage for read in reads for passage in typed_passages(read, lexicon))
    passages = chain([next(typed)], typed)  # a file that cannot be read fails before anything is printed
    if format == "table":
        _print_tables(passages, isinstance(lexicon, Bundled))
    elif format == "conllu":
        from lexdb.export import conllu

        sys.stdout.writelines(map(conllu.typed, passages))
    elif format == "html":
        from lexdb.web.pages import typed_page

        sys.stdout.writelines(typed_page(passages))
    elif format == "brat":
        _write_brat(_by_file(passages), folder)
    else:
        output.records(
            format, lexdb.TypedArgument, (argument for passage in passages for argument in passage.arguments)
        )


def _by_file(passages: Iterable["Passage"]) -> list[list["Passage"]]:
    files: list[list[Passage]] = []
    for passage in passages:
        files += [[]] * passage.opens
        files[-1].append(passage)
    return files


def _write_brat(files: list[list["Passage"]], folder: Path | None) -> None:
    from lexdb.export.brat import annotations

    if folder is None:
        if len(files) > 1:
            raise lexdb.LexdbError(
                "brat needs a pair of files for each text. Name a folder for them with --brat-folder."
            )
        if files[0][0].read.format != "text":
            output.notice("The offsets count in the sentences, a line each. To get that text too, pass --brat-folder.")
        sys.stdout.writelines(annotations(files[0]))
        return
    folder.mkdir(parents=True, exist_ok=True)
    for own in files:
        stem = next(_free_names(folder, Path(own[0].source).stem))
        for suffix, parts in ((".txt", (passage.text for passage in own)), (".ann", annotations(own))):
            with replacing(folder / f"{stem}{suffix}", "a brat file", lambda _: False) as file:
                file.write("".join(parts).encode())
    output.notice(f"Wrote {len(files)} pairs of files to {folder}.")


def _free_names(folder: Path, stem: str) -> Iterator[str]:
    """Texts and annotations that are there already, perhaps corrected by hand, are never overwritten."""
    names = (stem + f"-{n}" * (n > 1) for n in range(1, sys.maxsize))
    return (name for name in names if not (folder / f"{name}.txt").exists() and not (folder / f"{name}.ann").exists())


def _print_tables(passages: Iterable["Passage"], all_bundled: bool) -> None:
    for passage in passages:
        if passage.opens:
            output.heading(f"== {passage.source}")
        texts = passage.read.batch.sentences["text"]
        for sentence, own in groupby(zip(passage.words, passage.arguments, strict=True), lambda pair: pair[0][0]):
            arguments = [argument for _, argument in own]
            output.heading(f"{arguments[0].sentence}. {texts[sentence]}")
            rows = [
                _row(argument, n == 0, all_bundled)
                for _, of_verb in groupby(arguments, lambda argument: argument.verb_start)
                for n, argument in enumerate(of_verb)
            ]
            output.table([""] * 7, rows, "   ")
    output.notice(f"Columns: verb, slot, head, type, confidence, fit, pattern or note. {_LEGEND}")


def _row(argument: lexdb.TypedArgument, first: bool, all_bundled: bool) -> list[str]:
    notes = [argument.pattern] if first else []
    notes += [f"! expected {argument.expected_type}"] * argument.misfit
    notes += [f"({_BASES[argument.basis]})"] if argument.basis in _BASES and not all_bundled else []
    return [
        argument.verb * first,
        f"({argument.slot})" if argument.adjunct else argument.slot,
        argument.head,
        argument.type or "?",
        "" if argument.confidence is None else f"{argument.confidence:4.0%}",
        "" if argument.fit is None else f"{argument.fit:+5.1f}",
        "  ".join(filter(None, notes)),
    ]
