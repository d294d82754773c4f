"""`lexdb types`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

import lexdb
from lexdb.cli import options as opt
from lexdb.cli.edits import report
from lexdb.cli.runs import print_types
from lexdb.lexicon import DEFAULT_CORPUS

Type = Annotated[str, typer.Argument(metavar="TYPE", help="A type's name or number.")]
Parent = Annotated[str | None, typer.Option(metavar="TYPE", help="Where new types go. Default: under Anything.")]

app = typer.Typer(name="types")


@app.callback(invoke_without_command=True)
def listing(
    context: typer.Context,
    format: opt.Format = opt.Listing.table,
    corpus: opt.Corpus = DEFAULT_CORPUS,
    db: opt.Db = None,
) -> None:
    """List the semantic types, or correct them.

    Example: lexdb types
    """
    if opt.is_listing(context):
        print_types([asdict(own) for own in lexdb.connect(db, corpus).types()], format)


@app.command()
def rename(type: Type, name: str, corpus: opt.Corpus = DEFAULT_CORPUS, db: opt.Db = None) -> None:
    """Give a type your own name, which follows it through later builds.

    Example: lexdb types rename Money Sum
    """
    report(lexdb.connect(db, corpus).rename_type(type, name))


@app.command()
def add(
    name: str,
    parent: Parent = None,
    gloss: Annotated[str | None, typer.Option(help="What the type means.")] = None,
    corpus: opt.Corpus = DEFAULT_CORPUS,
    db: opt.Db = None,
) -> None:
    """Add a type of your own, to move words to.

    Example: lexdb types add Derivative --parent Asset
    """
    report(lexdb.connect(db, corpus).add_type(name, parent, gloss=gloss))


@app.command()
def move(word: str, type: Type, corpus: opt.Corpus = DEFAULT_CORPUS, db: opt.Db = None) -> None:
    """Give a noun, a name or a term of several words this type, wherever it occurs.

    Example: lexdb types move "interest rate swap" Asset
    """
    report(lexdb.connect(db, corpus).move_word(word, type))


@app.command()
def merge(
    type: Type,
    into: Annotated[str, typer.Argument(help="The type that remains.")],
    corpus: opt.Corpus = DEFAULT_CORPUS,
    db: opt.Db = None,
) -> None:
    """Give one type's words and subtypes to another.

    Example: lexdb types merge Bank Company
    """
    report(lexdb.connect(db, corpus).merge_types(type, into))


@app.command("import")
def import_(file: Path, parent: Parent = None, corpus: opt.Corpus = DEFAULT_CORPUS, db: opt.Db = None) -> None:
    """Take terms and their types from a table of term, type and perhaps parent, or from an OBO ontology.

    Example: lexdb types import terms.tsv
    """
    report(lexdb.connect(db, corpus).import_terms(file, parent=parent))
