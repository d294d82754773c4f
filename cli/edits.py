"""`lexdb edits`."""

from dataclasses import asdict
from typing import Annotated

import typer

from lexdb.base.edits import EDIT_FIELDS, Edit
from lexdb.cli import options as opt
from lexdb.cli import output
from lexdb.export.cells import plain
from lexdb.lexicon import DEFAULT_CORPUS, connect

app = typer.Typer(name="edits")


def report(edit: Edit) -> None:
    output.notice(f"Edit {edit.edit}: {plain(edit.description)}.")


@app.callback(invoke_without_command=True)
def listing(
    context: typer.Context,
    format: opt.Format = opt.Listing.table,
    corpus: opt.Corpus = DEFAULT_CORPUS,
    db: opt.Db = None,
) -> None:
    """List the corrections to a lexicon, or undo one.

    Example: lexdb edits
    """
    if not opt.is_listing(context):
        return
    edits = connect(db, corpus).edits()
    if format == "table":
        rows = [
            [own.edit, f"{own.time.astimezone():%Y-%m-%d %H:%M}", own.description + _idle(own.problem)] for own in edits
        ]
        output.table(["edit", "time", "description"], rows)
    else:
        output.listing(format, EDIT_FIELDS, (asdict(own) | {"time": own.time.isoformat()} for own in edits))


def _idle(problem: str | None) -> str:
    return f" (no longer applies: {problem})" if problem else ""


@app.command()
def undo(
    edit: Annotated[int | None, typer.Argument(help="An edit's number. Default: the latest.")] = None,
    corpus: opt.Corpus = DEFAULT_CORPUS,
    db: opt.Db = None,
) -> None:
    """Take an edit back.

    Example: lexdb edits undo 3
    """
    undone = connect(db, corpus).undo(edit)
    output.notice(f"Undid edit {undone.edit}: {plain(undone.description)}.")
