"""Connecting, and saying plainly what went wrong without ever showing a password."""

import errno
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import unquote

import psycopg
from psycopg.rows import TupleRow

from lexdb.errors import LexdbError
from lexdb.store import embedded

SCHEMA = "lexdb"
SCHEMA_VERSION = 6
# Two views have more tables than the planner reorders by default, and joining them would read the whole corpus.
SETTINGS = {"search_path": SCHEMA, "join_collapse_limit": 16, "from_collapse_limit": 16}
_DISK_FULL = "The database's disk is full. What was finished is kept; free some space and run again."
Connection = psycopg.Connection[TupleRow]


def chosen_url(url: str | None) -> str | None:
    """The server that the user named; None stands for the embedded one."""
    url = url or os.environ.get("LEXDB_URL")
    return re.sub(r"^postgres(?:ql)?\+\w+://", "postgresql://", url) if url else None


def open_server(url: str | None) -> Connection:
    """A connection in autocommit mode, whatever the state of the schema."""
    url = chosen_url(url)
    if url is None:
        try:
            return _connect(embedded.url())
        except psycopg.OperationalError:
            embedded.start()
            url = embedded.url()
    try:
        return _connect(url)
    except (psycopg.ProgrammingError, UnicodeError):
        raise LexdbError("The database URL is malformed. Write postgresql://USER:PASSWORD@HOST:PORT/NAME.") from None
    except psycopg.OperationalError as error:
        cause = _without_password(str(error).splitlines()[0], url).rpartition("connection failed: ")[2]
        if os.strerror(errno.ENOSPC) in cause:
            raise LexdbError(_DISK_FULL) from None
        raise LexdbError(
            f"Cannot connect to PostgreSQL: {cause}. Check --db or LEXDB_URL, and that the server is running."
        ) from None


def _connect(url: str) -> Connection:
    patience: dict[str, Any] = {} if "connect_timeout" in url else {"connect_timeout": 10}
    connection = psycopg.connect(url, autocommit=True, client_encoding="UTF8", prepare_threshold=None, **patience)
    if connection.info.server_version < 150000 or connection.info.parameter_status("server_encoding") != "UTF8":
        connection.close()
        raise LexdbError("lexdb needs PostgreSQL 15 or later, and a database in UTF8. Name another with --db.")
    # A server whose client is killed would otherwise finish a long statement first, holding its locks.
    settings = SETTINGS | {"jit": "off", "client_connection_check_interval": 1000}
    connection.execute("; ".join(f"set {name} = {value}" for name, value in settings.items()))
    return connection


def _without_password(message: str, url: str) -> str:
    """An unescaped "@" or "/" makes part of a password look like a host or port, so parts are hidden too."""
    written = re.findall(r"://[^:/@]*:(.*)@", url) + re.findall(r"password=([^&\s]+)", url)
    parts = {
        part for text in written for whole in (text, unquote(text)) for part in (whole, *re.split("[@/:?#]", whole))
    }
    for part in sorted(filter(None, parts), key=len, reverse=True):
        message = re.sub(rf"(?<![^\W_]){re.escape(part)}(?![^\W_])", "***", message)
    return message


def stored_version(connection: Connection) -> int:
    """The database's schema version; 0 if it has none."""
    if connection.execute("select to_regclass('alembic_version')").fetchall() == [(None,)]:
        return 0
    versions = [version for (version,) in connection.execute("select version_num from alembic_version")]
    if versions and not (versions[0].isdigit() and int(versions[0]) <= SCHEMA_VERSION):
        raise LexdbError(
            f"The database was made by a newer lexdb (schema {versions[0]}; this one knows {SCHEMA_VERSION}). "
            "Upgrade lexdb."
        )
    return int(versions[0]) if versions else 0


def open_lexicon(url: str | None) -> Connection:
    """A connection to a database at the current schema. An empty one is set up."""
    connection = open_server(url)
    try:
        version = stored_version(connection)
        if version == 0:
            from lexdb.store.schema import upgrade

            upgrade(url)
        elif version < SCHEMA_VERSION:
            raise LexdbError(
                f"The database has schema {version}; this lexdb needs {SCHEMA_VERSION}. Run: lexdb db upgrade"
            )
    except BaseException:
        connection.close()
        raise
    return connection


@contextmanager
def snapshot(connection: Connection) -> Iterator[None]:
    """Read the database as it is now, whatever is written meanwhile."""
    with connection.transaction():
        connection.execute("set transaction isolation level repeatable read, read only")
        yield


@contextmanager
def explained() -> Iterator[None]:
    """Turn the failures of a server or disk into errors that a user can act on."""
    try:
        yield
    except psycopg.errors.DiskFull as error:
        raise LexdbError(_DISK_FULL) from error
    except psycopg.errors.InsufficientPrivilege as error:
        raise LexdbError(f"PostgreSQL refused: {error.diag.message_primary}. Connect as a role that may.") from error
    except (psycopg.OperationalError, psycopg.errors.ReadOnlySqlTransaction) as error:
        cause = str(error).splitlines()[0]
        raise LexdbError(
            f"The database failed: {cause}. What was finished is kept; check the server and its disk, and run again."
        ) from error
    except BrokenPipeError:
        raise
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        raise LexdbError(f"{place}{error.strerror or error}. Put that right and run again.") from error
