"""`lexdb types`."""

from dataclasses import asdict
from typing import Annotated

import typer

import lexdb
from lexdb.cli import options as opt
from lexdb.cli import output
from lexdb.cli.runs import print_types
from lexdb.lexicon import DEFAULT_CORPUS

Type = Annotated[str, typer.Argument(metavar="TYPE", help="A type's name or number.")]

app = typer.Typer(name="types")


@app.callback(invoke_without_command=True)
def listing(
    context: typer.Context,
    format: opt.Format = opt.Listing.table,
    corpus: opt.Corpus = DEFAULT_CORPUS,
    db: opt.Db = None,
) -> None:
    """List the semantic types, or rename one.

    Example: lexdb types
    """
    if opt.is_listing(context):
        print_types([asdict(own) for own in lexdb.connect(db, corpus).types()], format)


@app.command()
def rename(type: Type, name: str, corpus: opt.Corpus = DEFAULT_CORPUS, db: opt.Db = None) -> None:
    """Give a type your own name, which follows it through later builds.

    Example: lexdb types rename Price Rate
    """
    lexdb.connect(db, corpus).rename_type(type, name)
    output.notice(f"Renamed {type} to {name}.")
