"""`lexdb corpora`."""

import os
import shlex
from typing import Annotated

import typer

from lexdb.base.errors import LexdbError
from lexdb.cli import options as opt
from lexdb.cli import output
from lexdb.lexicon import DEFAULT_CORPUS, connect

Name = Annotated[str | None, typer.Argument(help="Default: the corpus of --corpus.")]

app = typer.Typer(name="corpora")


@app.callback(invoke_without_command=True)
def listing(
    context: typer.Context,
    format: opt.Format = opt.Listing.table,
    corpus: opt.Corpus = DEFAULT_CORPUS,
    db: opt.Db = None,
) -> None:
    """List the corpora; inspect one, take part of it or remove it.

    Example: lexdb corpora
    """
    if opt.is_listing(context):
        rows = connect(db, corpus).corpora()
        output.listing(format, ["corpus", "sources", "sentences", "tokens", "uses", "state"], rows)


@app.command()
def show(
    name: Name = None,
    format: opt.Format = opt.Listing.table,
    corpus: opt.Corpus = DEFAULT_CORPUS,
    db: opt.Db = None,
) -> None:
    """List a corpus's sources.

    Example: lexdb corpora show finance
    """
    columns = ["id", "source", "format", "sentences", "tokens", "uses", "unparsed", "skipped", "grammar"]
    output.listing(format, columns, connect(db, name or corpus).sources())


@app.command()
def subset(
    name: Annotated[str, typer.Argument(help="The new corpus.")],
    where: Annotated[
        list[str],
        typer.Option(
            metavar="CONDITION", help="KEY=VALUE, KEY=LOW..HIGH or KEY>=LOW, of the metadata. May be repeated."
        ),
    ],
    corpus: opt.Corpus = DEFAULT_CORPUS,
    db: opt.Db = None,
) -> None:
    """Make a new corpus from some documents of --corpus, without parsing again.

    Example: lexdb corpora subset nineties --where genre=news --where year=1990..1999
    """
    count = connect(db, corpus).subset(name, where)
    output.notice(
        f"Made '{name}' from {count:,} of the documents of '{corpus}'. Next: lexdb build --corpus {shlex.quote(name)}"
    )


@app.command()
def remove(
    name: Name = None,
    source: Annotated[
        list[str] | None, typer.Option(help="Only this file or folder, or the source with this id.")
    ] = None,
    yes: opt.Yes = False,
    corpus: opt.Corpus = DEFAULT_CORPUS,
    db: opt.Db = None,
) -> None:
    """Remove a corpus with its runs, or some of its sources with their counts.

    Example: lexdb corpora remove finance --source old.txt
    """
    if name is None and corpus == DEFAULT_CORPUS and os.environ.get("LEXDB_CORPUS") == "":
        raise LexdbError("LEXDB_CORPUS is empty. Name the corpus to remove.")
    lexicon = connect(db, name := name or corpus)
    stored, chosen = lexicon.sources(), lexicon.sources(*source or ())
    what = f"{len(chosen)} of the {len(stored)} sources of '{name}'" if source else f"the corpus '{name}' and its runs"
    output.confirm(f"Remove {what}?", yes)
    lexicon.remove(sources=source or None)
    output.notice(
        f"Removed {what}."
        + " Its runs still hold their words until you build again and remove the old ones." * bool(source)
    )
