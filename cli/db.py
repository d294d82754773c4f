"""`lexdb db`."""

from pathlib import Path
from typing import Annotated
from urllib.parse import quote

import typer

from lexdb import settings
from lexdb.cli import options as opt
from lexdb.cli import output
from lexdb.errors import LexdbError
from lexdb.session import DEFAULT_CORPUS
from lexdb.store import connection, embedded

File = Annotated[Path, typer.Argument()]

app = typer.Typer(name="db", help="Start, stop, find, upgrade, back up or restore the database.", no_args_is_help=True)


@app.command()
def start(corpus: opt.Corpus = DEFAULT_CORPUS, db: opt.Db = None) -> None:
    """Start the embedded server. Other commands do so when they need it.

    Example: lexdb db start
    """
    connection.open_lexicon(db).close()
    output.notice("The database is running.")


@app.command()
def stop(corpus: opt.Corpus = DEFAULT_CORPUS, db: opt.Db = None) -> None:
    """Stop the embedded server.

    Example: lexdb db stop
    """
    if connection.chosen_url(db):
        raise LexdbError("--db or LEXDB_URL names a server, and lexdb stops only its own. Unset it to stop that one.")
    output.notice("Stopped the embedded server." if embedded.stop() else "The embedded server is not running.")


@app.command()
def status(format: opt.Format = opt.Listing.table, corpus: opt.Corpus = DEFAULT_CORPUS, db: opt.Db = None) -> None:
    """Say which server is in use and whether it is running, without starting it.

    Example: lexdb db status
    """
    named = connection.chosen_url(db)
    row: dict[str, object] = {
        "server": "external" if named else "embedded",
        "state": "stopped",
        "location": str(settings.home()),
    }
    if named or embedded.process_id():
        with connection.open_server(db) as server:
            info, size = (
                server.info,
                server.execute("select pg_size_pretty(pg_database_size(current_database()))").fetchall(),
            )
            row |= {"location": f"{info.host}:{info.port}/{info.dbname}"} if named else {}
            row |= {"state": "running", "postgresql": info.server_version // 10000, "size": size[0][0]}
            row |= {"schema": connection.stored_version(server)}
    output.listing(format, list(row), [row])


@app.command()
def url(corpus: opt.Corpus = DEFAULT_CORPUS, db: opt.Db = None) -> None:
    """Print a URL for psql or any other client, with its password if it has one.

    Example: psql "$(lexdb db url)"
    """
    with connection.open_lexicon(db) as server:
        pooled = server.execute("select pg_backend_pid()").fetchone() != (server.info.backend_pid,)
        settings = [f"-c{name}={value}" for name, value in connection.SETTINGS.items()]
        options = quote(" ".join([server.info.options, *settings]).strip())
    named = connection.chosen_url(db) or embedded.url()
    if "://" not in named:
        raise LexdbError("The database is named by keywords, not by a URL. Give --db a postgresql:// URL.")
    if pooled:
        output.notice("A pooler takes no options in its URL, so write the views as lexdb.verbs and so on.")
    typer.echo(named if pooled else f"{named}{'&' if '?' in named else '?'}options={options}")


@app.command()
def upgrade(corpus: opt.Corpus = DEFAULT_CORPUS, db: opt.Db = None) -> None:
    """Bring a database made by an earlier lexdb to the current schema.

    Example: lexdb db upgrade
    """
    from lexdb.store.schema import upgrade

    upgrade(db)
    output.notice(f"The database is at schema {connection.SCHEMA_VERSION}.")


@app.command()
def backup(file: File, force: opt.Force = False, corpus: opt.Corpus = DEFAULT_CORPUS, db: opt.Db = None) -> None:
    """Write every corpus, with its sentences and runs, to one file.

    Example: lexdb db backup lexdb.dump
    """
    from lexdb.store.backup import back_up

    back_up(db, file, force)
    output.notice(f"Backed up to {file}.")


@app.command()
def restore(file: File, corpus: opt.Corpus = DEFAULT_CORPUS, db: opt.Db = None) -> None:
    """Load a backup into a database that has no corpora.

    Example: lexdb db restore lexdb.dump
    """
    from lexdb.store.backup import restore

    restore(db, file)
    output.notice(f"Restored {file}.")
