"""`lexdb runs`."""

from itertools import groupby
from typing import Annotated

import typer

from lexdb.cli import options as opt
from lexdb.cli import output
from lexdb.errors import LexdbError
from lexdb.export.cells import plain
from lexdb.lookup.scope import Scope
from lexdb.session import DEFAULT_CORPUS, Session
from lexdb.store import queries, runs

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
        scope = Session(db, corpus).scope()
        output.listing(format, _COLUMNS, queries.run(scope.connection, "runs.all", corpus=scope.corpus.id))


def print_run(scope: Scope, run: int, kind: str, format_name: str) -> None:
    """What a run found."""
    if kind == "slots":
        print_types(scope.ask("types", run=run), format_name)
        return
    rows = scope.ask("head_classes" if kind == "heads" else "class_members", run=run, number=None)
    if format_name != "table":
        output.listing(format_name, list(rows[0]), rows)
    elif kind == "heads":
        classes = groupby(rows, lambda row: (row["class"], row["label"]))
        output.table(["class", "label", "heads"], [[*key, [row["head"] for row in own]] for key, own in classes])
    else:
        described = {row["class_id"]: row for row in scope.ask("classes_of_run", run=run)}
        for number, own in groupby(rows, lambda row: row["class"]):
            output.heading(f"class {number}: {plain(described[number]['central'])}")
            lemmas = [f"({row['lemma']})" if row["attached"] else row["lemma"] for row in own]
            facts = [
                ["verbs", lemmas],
                *([name, described[number][name]] for name in ("frames", "preferences")),
            ]
            output.table(["", ""], facts, "  ")


def print_types(rows: list[queries.Row], format_name: str) -> None:
    columns = [
        "type_id",
        "name",
        "share",
        *(["weight", "strength", "cross_entropy"] * (rows[0]["weight"] is not None)),
        "members",
    ]
    if format_name == "table":
        rows = [row | {"members": row["members"][:9]} for row in rows]
    output.listing(format_name, columns, rows)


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
    scope = Session(db, corpus).scope()
    found = scope.numbered_run(run)
    for name, value in found.items():
        output.notice(f"{name}: {plain(value)}")
    print_run(scope, run, found["kind"], format)


@app.command()
def use(run: Number, corpus: opt.Corpus = DEFAULT_CORPUS, db: opt.Db = None) -> None:
    """Make a run the current one of its kind.

    Example: lexdb runs use 3
    """
    scope = Session(db, corpus).scope()
    with scope.connection.transaction():
        runs.lock(scope.connection, scope.corpus)
        kind = scope.numbered_run(run)["kind"]
        runs.make_current(scope.connection, scope.corpus, run)
    output.notice(f"Run {run} is now the current run of {kind}.")


@app.command()
def remove(run: Number, corpus: opt.Corpus = DEFAULT_CORPUS, db: opt.Db = None) -> None:
    """Remove a run that is not current.

    Example: lexdb runs remove 3
    """
    scope = Session(db, corpus).scope()
    with scope.connection.transaction():
        runs.lock(scope.connection, scope.corpus)
        if scope.numbered_run(run)["current"]:
            raise LexdbError(f"Run {run} is current. Make another current first, with lexdb runs use or lexdb build.")
        runs.delete(scope.connection, [run])
    output.notice(f"Removed run {run}.")
