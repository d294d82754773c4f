"""`lexdb examples`, `compare`, `similar` and `search`."""

import sys
from pathlib import PurePath
from typing import Annotated, Any

import typer
from typer import Argument, Option

import lexdb
from lexdb.base.errors import printable
from lexdb.cli import options as opt
from lexdb.cli import output
from lexdb.export.highlights import sides
from lexdb.lexicon import DEFAULT_CORPUS

Frame = Annotated[str | None, Option(help="A frame's name or number.")]
Offset = Annotated[int, Option(min=0, max=10**8, help="How many rows to pass over.")]


def examples(
    verb: Annotated[list[str], Argument(metavar="VERB")],
    frame: Frame = None,
    slot: opt.Slot = None,
    head: Annotated[str | None, Option(help="An argument's head, or a class such as '<money>'.")] = None,
    pattern: Annotated[int | None, Option(help="A pattern's number in lexdb show, or its pattern_id.")] = None,
    sense: Annotated[int | None, Option(help="A sense's number in lexdb show.")] = None,
    type: Annotated[str | None, Option(help="An argument's type.")] = None,
    where: Annotated[
        list[str] | None, Option(metavar="KEY=VALUE", help="Only in such documents, as for lexdb corpora subset.")
    ] = None,
    sort: Annotated[
        str | None, Option(help="List a line for each thing counted, by: clear, corpus, left, right, subj or obj.")
    ] = None,
    offset: Offset = 0,
    limit: opt.Limit = 10,
    format: opt.Format = opt.Listing.table,
    corpus: opt.Corpus = DEFAULT_CORPUS,
    db: opt.Db = None,
) -> None:
    """The sentences behind a count: short, clear, distinct ones first.

    Example: lexdb examples raise --slot obj --head rate
    """
    lexicon, typed = lexdb.connect(db, corpus), " ".join(verb)
    wanted: dict[str, Any] = {"frame": frame, "slot": slot, "head": head, "type": type, "pattern": pattern}
    wanted |= {"sense": sense, "where": where or ()}
    if sort or offset:
        lines = lexicon.concordance(typed, sort=sort or "clear", offset=offset, limit=limit, **wanted)
        found = lines.lines
        _say_if_partial(offset, len(found), lines.count)
    else:
        found = lexicon.examples(typed, limit=limit, **wanted)
        if len(found) == limit and format == "table":
            output.notice(f"These are the clearest {limit:,}. To page through them all, pass --sort clear.")
    if format != "table":
        output.records(format, lexdb.Example, found)
        return
    for example in found:
        before, word, after = sides(example)
        typer.echo("".join(_highlighted(printable(text), marks) for text, marks in (*before, (word, [0]), *after)))
        place = [
            PurePath(example.source).name,
            example.document,
            f"sentence {example.sentence}",
            example.frame,
            *example.about,
        ]
        typer.secho("    " + printable(", ".join(filter(None, place))), dim=True)
    if not found:
        output.notice("No sentence matches.")


def _say_if_partial(offset: int, shown: int, total: int) -> None:
    if shown < total:
        rows = f"Rows {offset + 1:,} to {offset + shown:,}" if shown else "None"
        output.notice(f"{rows} of {total:,}." + f" For more: --offset {offset + shown}" * (offset + shown < total))


def _highlighted(text: str, marks: list[int]) -> str:
    if not marks:
        return text
    if sys.stdout.isatty():
        return typer.style(text, bold=True, fg="red" if 0 in marks else "blue")
    return f"*{text}*" if 0 in marks else f"[{text}]"


def compare(
    verb: str,
    other: Annotated[str | None, Argument(help="A second verb.")] = None,
    with_: Annotated[str | None, Option("--with", metavar="CORPUS", help="A second corpus.")] = None,
    limit: opt.Limit = 15,
    format: opt.Format = opt.Listing.table,
    corpus: opt.Corpus = DEFAULT_CORPUS,
    db: opt.Db = None,
) -> None:
    """How two verbs, or one verb in two corpora, differ: ranked by log-likelihood (G²).

    Example: lexdb compare raise --corpus finance --with general
    """
    found = lexdb.connect(db, corpus).compare(verb, other, corpus=with_, limit=limit)
    if format != "table":
        output.records(format, lexdb.Difference, found)
        return
    names = [" in ".join(filter(None, side)) for side in ((verb, with_ and corpus), (other or verb, with_))]
    for first, side in zip((True, False), names, strict=True):
        output.heading(f"More with {side}, by log-likelihood")
        rows = [
            [
                f"{d.slot} {d.item}" if d.kind == "filler" else f"{d.kind} {d.item}",
                *(d.first_count, f"{d.first_share:6.1%}", d.second_count, f"{d.second_share:6.1%}"),
                d.log_likelihood,
            ]
            for d in found
            if (d.first_share > d.second_share) == first
        ]
        output.table(["", names[0], "", names[1], "", "G²"], rows, "  ")


def similar(
    word: str,
    verb: Annotated[bool, Option("--verb", help="Only as a verb.")] = False,
    noun: Annotated[bool, Option("--noun", help="Only as a noun.")] = False,
    format: opt.Format = opt.Listing.table,
    corpus: opt.Corpus = DEFAULT_CORPUS,
    db: opt.Db = None,
) -> None:
    """The verbs and nouns that behave most like a word.

    Example: lexdb similar profit --noun
    """
    kind = None if verb == noun else "verb" if verb else "noun"
    output.records(format, lexdb.Neighbour, lexdb.connect(db, corpus).similar(word, kind=kind))


def search(
    noun: Annotated[str | None, Argument(help="A noun, or a name as written.")] = None,
    type: Annotated[str | None, Option(help="A type's name or number.")] = None,
    frame: Frame = None,
    slot: opt.Slot = None,
    exact: Annotated[bool, Option("--exact", help="Take the noun as written, even if it is inflected.")] = False,
    offset: Offset = 0,
    limit: opt.Limit = 25,
    format: opt.Format = opt.Listing.table,
    corpus: opt.Corpus = DEFAULT_CORPUS,
    db: opt.Db = None,
) -> None:
    """Which verbs take a noun or a type in a slot, or take a frame.

    Example: lexdb search dividend --slot obj
    """
    found = lexdb.connect(db, corpus).search(
        noun, type=type, frame=frame, slot=slot, exact=exact, offset=offset, limit=limit
    )
    columns = ["verb", *["slot"] * (frame is None), "count", *["pattern_id", "pattern"] * (type is not None)]
    output.listing(format, columns, ({name: getattr(match, name) for name in columns} for match in found))
    _say_if_partial(offset, len(found), found.total)
    if not found.total:
        output.notice("No verb takes that.")
