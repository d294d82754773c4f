"""`lexdb runs`."""

from dataclasses import asdict
from itertools import groupby
from typing import Annotated

import typer

from lexdb.base.results import Row
from lexdb.cli import options as opt
from lexdb.cli import output
from lexdb.export.cells import plain
from lexdb.lexicon import DEFAULT_CORPUS, Lexicon, connect

Number = Annotated[int, typer.Argument(metavar="RUN", help="A run's number.")]
_COLUMNS = ["run", "kind", "method", "current", "outdated", "seed", "created"]

app = typer.Typer(name="runs")


@app.callback(invoke_without_command=True)
def listing(
    context: typer.Context,
    format: opt.Format = opt.Listing.table,
    corpus: opt.Corpus = DEFAULT_CORPUS,
    db: opt.Db = None,
) -> None:
    """List a corpus's runs; inspect, go back to, or remove one.

    Example: lexdb runs
    """
    if opt.is_listing(context):
        output.listing(format, _COLUMNS, connect(db, corpus).runs())


def print_run(lexicon: Lexicon, run: int, kind: str, format_name: str) -> None:
    """What a run found."""
    if kind == "slots":
        print_types([asdict(own) for own in lexicon.types(run=run)], format_name)
        return
    rows = lexicon.head_classes(run=run) if kind == "heads" else lexicon.class_members(run=run)
    if format_name != "table":
        output.listing(format_name, list(rows[0]), rows)
    elif kind == "heads":
        classes = groupby(rows, lambda row: (row["class"], row["label"]))
        output.table(["class", "label", "heads"], [[*key, [row["head"] for row in own]] for key, own in classes])
    else:
        described = {own.class_id: asdict(own) for own in lexicon.classes(run=run)}
        for number, own in groupby(rows, lambda row: row["class"]):
            output.heading(f"class {number}: {plain(described[number]['central'])}")
            lemmas = [f"({row['lemma']})" if row["attached"] else row["lemma"] for row in own]
            facts = [
                ["verbs", lemmas],
                *([name, described[number][name]] for name in ("frames", "preferences")),
            ]
            output.table(["", ""], facts, "  ")


def print_types(rows: list[Row], format_name: str) -> None:
    """As a table, the tree of those in use."""
    paper = ["weight", "strength", "cross_entropy"] * (rows[-1]["weight"] is not None)
    if format_name != "table":
        output.listing(
            format_name,
            ["type_id", "name", "share", *paper, "members", "parent", "origin", "gloss", "count", "total"],
            rows,
        )
        return
    shown = [
        row
        | {"name": "  " * row["depth"] + row["name"], "count": row["total"], "members": row["members"][:6]}
        | {"gloss": row["gloss"] if row["origin"] == "ontology" else None}
        for row in rows
        if row["total"] or row["origin"] != "ontology"
    ]
    output.listing(format_name, ["type_id", "name", "count", *(paper or ["gloss"]), "members"], shown)


@app.command()
def show(
    run: Number,
    format: opt.Format = opt.Listing.table,
    corpus: opt.Corpus = DEFAULT_CORPUS,
    db: opt.Db = None,
) -> None:
    """A run's settings, and what it found.

    Example: lexdb runs show 3
    """
    lexicon = connect(db, corpus)
    found = lexicon.run(run)
    for name, value in found.items():
        output.notice(f"{name}: {plain(value)}")
    print_run(lexicon, run, found["kind"], format)


@app.command()
def use(run: Number, corpus: opt.Corpus = DEFAULT_CORPUS, db: opt.Db = None) -> None:
    """Make a run the current one of its kind.

    Example: lexdb runs use 3
    """
    lexicon = connect(db, corpus)
    lexicon.use_run(run)
    output.notice(f"Run {run} is now the current run of {lexicon.run(run)['kind']}.")


@app.command()
def remove(run: Number, corpus: opt.Corpus = DEFAULT_CORPUS, db: opt.Db = None) -> None:
    """Remove a run that is not current.

    Example: lexdb runs remove 3
    """
    connect(db, corpus).remove_run(run)
    output.notice(f"Removed run {run}.")
