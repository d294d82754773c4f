"""Connecting, and saying plainly what went wrong without ever showing a password."""

import errno
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import Any, Self
from urllib.parse import unquote

import psycopg
from psycopg.pq import TransactionStatus
from psycopg.rows import TupleRow

from lexdb.base.errors import LexdbError, printable
from lexdb.store import embedded

SCHEMA = "lexdb"
SCHEMA_VERSION = 11
# Two views have more tables than the planner reorders by default, and joining them would read the whole corpus.
SETTINGS = {"search_path": SCHEMA, "join_collapse_limit": 16, "from_collapse_limit": 16}
_DISK_FULL = "The database's disk is full. What was finished is kept; free some space and run again."
_CLIENT_CHECK = "; set local client_connection_check_interval = 1000"


class Connection(psycopg.Connection[TupleRow]):
    """Every statement runs in a transaction that makes its own settings, since a pooler keeps none between them."""

    settings = "; ".join(
        f"set local {name} = {value}"
        for name, value in (SETTINGS | {"jit": "off", "idle_in_transaction_session_timeout": 0}).items()
    )

    @property
    def idle(self) -> bool:
        return self.info.transaction_status == TransactionStatus.IDLE

    def begin(self) -> None:
        """Open a transaction that outlasts any one block."""
        psycopg.Cursor(self).execute("begin; " * self.autocommit + self.settings)

    @contextmanager
    def transaction(self, *arguments: Any, **options: Any) -> Iterator[psycopg.Transaction]:
        outermost = self.idle
        with super().transaction(*arguments, **options) as transaction:
            if outermost:
                self.execute(self.settings)
            yield transaction


class _Cursor(psycopg.Cursor[Any]):
    connection: Connection

    def execute(self, *arguments: Any, **options: Any) -> Self:
        with self.connection.transaction() if self.connection.idle and self.connection.autocommit else nullcontext():
            return super().execute(*arguments, **options)


def chosen_url(url: str | None) -> str | None:
    """The server that the user named; None stands for the embedded one."""
    if url is not None and not url.strip():
        raise LexdbError("The database URL is empty. Give one, or leave it out for the embedded server.")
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
    connection = Connection.connect(
        url, autocommit=True, client_encoding="UTF8", prepare_threshold=None, cursor_factory=_Cursor, **patience
    )
    if connection.info.server_version < 150000 or connection.info.parameter_status("server_encoding") != "UTF8":
        connection.close()
        raise LexdbError("lexdb needs PostgreSQL 15 or later, and a database in UTF8. Name another with --db.")
    # A server whose client is killed would otherwise finish a long statement first, holding its locks.
    with suppress(psycopg.errors.InvalidParameterValue):  # a server on Windows cannot tell
        connection.execute(_CLIENT_CHECK)
        connection.settings += _CLIENT_CHECK
    return connection


def shares_sessions(url: str | None) -> bool:
    """Whether a pooler hands the server's sessions from client to client between transactions."""
    with open_server(url) as first, open_server(url) as second:
        own, other = (
            {client.execute("select pg_backend_pid()").fetchone() for _ in range(3)} for client in (first, second)
        )
    return len(own) > 1 or not own.isdisjoint(other)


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


@contextmanager
def snapshot(connection: Connection) -> Iterator[None]:
    """Read the database as it is now, whatever is written meanwhile."""
    outermost = connection.idle
    with connection.transaction():
        if outermost:
            connection.execute("set transaction isolation level repeatable read, read only")
        yield


def name_taken(cause: str) -> LexdbError:
    return LexdbError(
        f"lexdb needs a name that is taken in the schema {SCHEMA}: {printable(cause)}. Nothing was changed. "
        "Rename yours or move it to another schema, or name another database with --db."
    )


def in_the_way(cause: str) -> LexdbError:
    return LexdbError(
        f"Something of your own rests on a table that lexdb must replace: {printable(cause)}. Nothing was changed. "
        "Drop it and run again, or base it on the views of docs/sql.md, which are kept."
    )


@contextmanager
def explained() -> Iterator[None]:
    """Turn the failures of a server or disk into errors that a user can act on."""
    try:
        yield
    except psycopg.errors.DiskFull as error:
        raise LexdbError(_DISK_FULL) from error
    except psycopg.errors.InsufficientPrivilege as error:
        raise LexdbError(f"PostgreSQL refused: {error.diag.message_primary}. Connect as a role that may.") from error
    except (psycopg.errors.DuplicateTable, psycopg.errors.DuplicateObject, psycopg.errors.DuplicateFunction) as error:
        raise name_taken(str(error.diag.message_primary)) from error
    except psycopg.errors.DependentObjectsStillExist as error:
        raise in_the_way(str(error.diag.message_detail).replace("\n", "; ")) from error
    except (psycopg.OperationalError, psycopg.InternalError) as error:
        cause = str(error).splitlines()[0]
        raise LexdbError(
            f"The database failed: {cause}. What was finished is kept; check the server and its disk, and run again."
        ) from error
    except BrokenPipeError:
        raise
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        raise LexdbError(f"{place}{error.strerror or error}. Put that right and run again.") from error
