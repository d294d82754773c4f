"""`lexdb type-text`."""

import sys
from collections.abc import Iterable
from enum import StrEnum
from itertools import chain, groupby
from pathlib import Path
from typing import Annotated

import typer

import lexdb
from lexdb.cli import options as opt
from lexdb.cli import output
from lexdb.export import brat
from lexdb.lexicon import DEFAULT_CORPUS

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
    text_column: opt.TextColumn = None,
    jobs: opt.Jobs = None,
    model: opt.Model = None,
    corpus: opt.Corpus = DEFAULT_CORPUS,
    db: opt.Db = None,
) -> None:
    """Give a semantic type to each verb argument of raw text or parser output. Nothing is stored.

    Example: lexdb type-text article.txt --format json
    """
    lexicon = lexdb.connect(db, corpus)
    if format == "conllu":
        sys.stdout.writelines(
            lexicon.parse(paths, typed=True, format=from_, model=model, jobs=jobs, text_column=text_column)
        )
        return
    typed = lexicon.type_files(paths, format=from_, model=model, jobs=jobs, text_column=text_column)
    passages = chain([next(typed)], typed)  # a file that cannot be read fails before anything is printed
    if format == "table":
        _print_tables(passages)
    elif format == "html":
        from lexdb.web.pages import typed_page

        sys.stdout.writelines(typed_page(passages))
    elif format == "brat":
        _write_brat(_by_file(passages), folder)
    else:
        output.records(
            format, lexdb.TypedArgument, (argument for passage in passages for argument in passage.arguments)
        )


def _by_file(passages: Iterable[lexdb.Passage]) -> list[list[lexdb.Passage]]:
    files: list[list[lexdb.Passage]] = []
    for passage in passages:
        files += [[]] * passage.opens
        files[-1].append(passage)
    return files


def _write_brat(files: list[list[lexdb.Passage]], folder: Path | None) -> None:
    if folder:
        brat.write_folder(files, folder)
        output.notice(f"Wrote {len(files)} pairs of files to {folder}.")
    elif len(files) > 1:
        raise lexdb.LexdbError("brat needs a pair of files for each text. Name a folder for them with --brat-folder.")
    else:
        if files[0][0].format not in ("text", "markdown"):
            output.notice("The offsets count in the text as lexdb read it. To get that text too, pass --brat-folder.")
        sys.stdout.writelines(brat.annotations(files[0]))


def _print_tables(passages: Iterable[lexdb.Passage]) -> None:
    for passage in passages:
        if passage.opens:
            output.heading(f"== {passage.source}")
        all_bundled = all(argument.basis != "corpus" for argument in passage.arguments)
        numbered = zip(passage.sentences, passage.arguments, strict=True)
        for (text, number), own in groupby(numbered, lambda pair: (pair[0], pair[1].sentence)):
            arguments = [argument for _, argument in own]
            output.heading(f"{number}. {text}")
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
