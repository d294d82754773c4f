"""`lexdb corpora`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from lexdb.cli import options as opt
from lexdb.cli import output
from lexdb.errors import LexdbError, NotFoundError, printable
from lexdb.session import DEFAULT_CORPUS, Session
from lexdb.store import corpora, queries

Name = Annotated[str | None, typer.Argument(help="Default: the corpus of --corpus.")]

app = typer.Typer(name="corpora")


@app.callback(invoke_without_command=True)
def listing(
    context: typer.Context,
    format: opt.Format = opt.Listing.table,
    corpus: opt.Corpus = DEFAULT_CORPUS,
    db: opt.Db = None,
) -> None:
    """List the corpora; inspect or remove one.

    Example: lexdb corpora
    """
    if opt.is_listing(context):
        rows = queries.run(Session(db, corpus).connection, "corpus.all")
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
    scope = Session(db, name or corpus).scope()
    columns = ["id", "source", "format", "sentences", "tokens", "uses", "unparsed", "skipped", "grammar"]
    output.listing(format, columns, queries.run(scope.connection, "corpus.sources", corpus=scope.corpus.id))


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
    from lexdb.store import removal

    if name is None and corpus == DEFAULT_CORPUS and os.environ.get("LEXDB_CORPUS") == "":
        raise LexdbError("LEXDB_CORPUS is empty. Name the corpus to remove.")
    scope = Session(db, name or corpus).scope()
    connection, name = scope.connection, scope.corpus.name
    stored = queries.run(connection, "corpus.sources", corpus=scope.corpus.id)
    chosen = sorted({number for wanted in source or () for number in _matching(stored, wanted)})
    what = f"{len(chosen)} of the {len(stored)} sources of '{name}'" if source else f"the corpus '{name}' and its runs"
    output.confirm(f"Remove {what}?", yes)
    with connection.transaction():
        if source:
            corpora.lock(connection, name)
            removal.remove_sources(connection, scope.corpus.id, chosen)
        else:
            removal.remove_corpus(connection, name)
    output.notice(
        f"Removed {what}."
        + " Its runs still hold their words until you build again and remove the old ones." * bool(source)
    )


def _matching(stored: list[queries.Row], wanted: str) -> list[int]:
    place = Path(wanted).resolve()
    found = [
        row["id"] for row in stored if wanted and (row["source"] == wanted or Path(row["source"]).is_relative_to(place))
    ]
    if found := found or [row["id"] for row in stored if str(row["id"]) == wanted]:
        return found
    raise NotFoundError(f"The corpus has no source {printable(wanted)}. See: lexdb corpora show")
