"""`lexdb db`."""

from pathlib import Path
from typing import Annotated

import typer

from lexdb.cli import options as opt
from lexdb.cli import output
from lexdb.lexicon import DEFAULT_CORPUS, Database

File = Annotated[Path, typer.Argument()]

app = typer.Typer(name="db", help="Start, stop, find, upgrade, back up or restore the database.", no_args_is_help=True)


@app.command()
def start(corpus: opt.Corpus = DEFAULT_CORPUS, db: opt.Db = None) -> None:
    """Start the embedded server. Other commands do so when they need it.

    Example: lexdb db start
    """
    Database(db).start()
    output.notice("The database is running.")


@app.command()
def stop(corpus: opt.Corpus = DEFAULT_CORPUS, db: opt.Db = None) -> None:
    """Stop the embedded server.

    Example: lexdb db stop
    """
    output.notice("Stopped the embedded server." if Database(db).stop() else "The embedded server is not running.")


@app.command()
def status(format: opt.Format = opt.Listing.table, corpus: opt.Corpus = DEFAULT_CORPUS, db: opt.Db = None) -> None:
    """Say which server is in use and whether it is running, without starting it.

    Example: lexdb db status
    """
    row = Database(db).status()
    output.listing(format, list(row), [row])


@app.command()
def url(corpus: opt.Corpus = DEFAULT_CORPUS, db: opt.Db = None) -> None:
    """Print a URL for psql or any other client, with its password if it has one.

    Example: psql "$(lexdb db url)"
    """
    typer.echo(Database(db).url())


@app.command()
def upgrade(corpus: opt.Corpus = DEFAULT_CORPUS, db: opt.Db = None) -> None:
    """Bring a database made by an earlier lexdb to the current schema.

    Example: lexdb db upgrade
    """
    output.notice(f"The database is at schema {Database(db).upgrade()}.")


@app.command()
def backup(file: File, force: opt.Force = False, corpus: opt.Corpus = DEFAULT_CORPUS, db: opt.Db = None) -> None:
    """Write every corpus, with its sentences and runs, to one file.

    Example: lexdb db backup lexdb.dump
    """
    Database(db).backup(file, force=force)
    output.notice(f"Backed up to {file}.")


@app.command()
def restore(file: File, corpus: opt.Corpus = DEFAULT_CORPUS, db: opt.Db = None) -> None:
    """Load a backup into a database that has no corpora.

    Example: lexdb db restore lexdb.dump
    """
    Database(db).restore(file)
    output.notice(f"Restored {file}.")
