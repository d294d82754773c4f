"""`lexdb events`."""

from enum import StrEnum
from itertools import chain, islice
from typing import Annotated

from typer import Argument, Option

from lexdb.base.errors import LexdbError, printable
from lexdb.base.events import COLUMNS, FIELDS
from lexdb.base.frames import plain
from lexdb.cli import options as opt
from lexdb.cli import output
from lexdb.lexicon import DEFAULT_CORPUS, connect

_IN_A_TABLE = ["sentence", "verb", "negated", "modal", "under", "subj", "subj_type", "obj", "obj_type", "phrases"]
_WIDEST_CELL = 32


class Written(StrEnum):
    table = "table"
    tsv = "tsv"
    csv = "csv"
    json = "json"


def events(
    paths: Annotated[
        list[str] | None,
        Argument(metavar="[PATH]...", help="Files, folders, or - for standard input. Default: the stored corpus."),
    ] = None,
    verb: Annotated[list[str] | None, Option(help="Only this verb and its nouns. May be repeated.")] = None,
    verb_class: Annotated[int | None, Option("--class", help="Only the verbs of this class.")] = None,
    sense: Annotated[int | None, Option(min=1, help="Only this sense of the one --verb.")] = None,
    type_: Annotated[
        list[str] | None, Option("--type", metavar="SLOT=TYPE", help="A slot has this type, or a subtype.")
    ] = None,
    head: Annotated[list[str] | None, Option(metavar="SLOT=WORD", help="A slot has this head.")] = None,
    negated: Annotated[bool | None, Option(help="Only the negated events, or none of them.")] = None,
    modal: Annotated[bool | None, Option(help="Only those with a modal, or none of them.")] = None,
    embedded: Annotated[bool | None, Option(help="Only those under another verb, or none of them.")] = None,
    nominal: Annotated[bool | None, Option(help="Only those that a noun names, or none of them.")] = None,
    format: Annotated[Written, Option(help="table, tsv, csv, or json: one object a line.")] = Written.table,
    from_: opt.From = None,
    text_column: opt.TextColumn = None,
    jobs: opt.Jobs = None,
    model: opt.Model = None,
    corpus: opt.Corpus = DEFAULT_CORPUS,
    db: opt.Db = None,
) -> None:
    """Who did what to whom: a row for each event, with its typed arguments. Nothing is stored.

    Example: lexdb events news/ --verb buy --verb acquire --type obj=Organisation --no-negated --format csv
    """
    found = connect(db, corpus).events(
        files=paths or None, format=from_, jobs=jobs, model=model, verb=verb, verb_class=verb_class, sense=sense,
        types=_pairs("--type", type_), heads=_pairs("--head", head), negated=negated, modal=modal, embedded=embedded,
        nominal=nominal, text_column=text_column,
    )  # fmt: skip
    listed = chain(list(islice(found, 1)), found)  # a file that cannot be read fails before anything is printed
    if format == "json":
        output.listing(format, FIELDS, map(plain, listed))
    elif format == "table":
        rows = (event.row() | {"negated": "not" if event.negated else None} for event in listed)
        output.table(["source", *_IN_A_TABLE], [[row["source"], *(_cut(row[n]) for n in _IN_A_TABLE)] for row in rows])
    else:
        output.listing(format, [name for name in COLUMNS if name != "arguments"], (event.row() for event in listed))


def _cut(value: object) -> object:
    return value[: _WIDEST_CELL - 1] + "…" if isinstance(value, str) and len(value) > _WIDEST_CELL else value


def _pairs(option: str, given: list[str] | None) -> dict[str, list[str]]:
    pairs: dict[str, list[str]] = {}
    for pair in given or ():
        slot, _, value = pair.partition("=")
        if not slot or not value:
            raise LexdbError(f"{option} {printable(pair)} names no slot and value. Write it as in {option} obj=VALUE.")
        pairs.setdefault(slot, []).append(value)
    return pairs
