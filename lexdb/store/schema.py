"""Brings a database to the current schema: Alembic's migrations, then the frame inventory and the views.

Users build on lexdb's views, so those are never dropped. While the tables change they are hollow: they keep their
columns and grants, and read nothing. Nothing is dropped with `cascade`.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files

import sqlalchemy
from alembic import command
from alembic.config import Config

from lexdb.grammar.inventory import frames
from lexdb.store import queries
from lexdb.store.connection import (
    SCHEMA,
    SCHEMA_VERSION,
    Connection,
    in_the_way,
    name_taken,
    open_server,
    stored_version,
)

_SCRIPTS = [(files("lexdb.sql") / name).read_text("utf-8") for name in ("views.sql", "comments.sql")]
# The views and functions, each with the schema that first had it.
DEFINED = dict.fromkeys(re.findall(r"^create or replace \w+ (\w+)", _SCRIPTS[0], re.MULTILINE), 1)
DEFINED |= dict.fromkeys(("event_arguments", "events"), 8)
DEFINED |= {"documents": 9}
DEFINED |= dict.fromkeys(("types", "verb_alternations"), 10)
DEFINED |= {"edits": 11}


class Change:
    """One transaction in which the schema may change."""

    def __init__(self, connection: Connection, migrating: sqlalchemy.Connection) -> None:
        self.connection, self._migrating = connection, migrating

    def hollow_views(self) -> None:
        for row in queries.run(self.connection, "schema.hollow_views", names=list(DEFINED)):
            self.connection.execute(row["statement"])

    def migrate(self, revision: str = "head") -> None:
        configuration = Config(attributes={"connection": self._migrating})
        configuration.set_main_option("script_location", str(files("lexdb.migrations")).replace("%", "%%"))
        command.upgrade(configuration, revision)
        if stored_version(self.connection) == SCHEMA_VERSION:
            _refresh(self.connection)

    def upgrade(self, revision: str = "head") -> None:
        version = stored_version(self.connection)
        if version < SCHEMA_VERSION:
            needed = [name for name, since in DEFINED.items() if since > version]
            for row in queries.run(self.connection, "schema.taken", names=needed):
                raise name_taken(f'"{row["name"]}" already exists')
            self.hollow_views()
            self.migrate(revision)


@contextmanager
def changing(url: str | None) -> Iterator[Change]:
    """Commands that race take turns. If a user's index or trigger would go with a table, nothing is changed."""
    connection = open_server(url)
    connection.autocommit = False
    engine = sqlalchemy.create_engine(
        "postgresql+psycopg://", creator=lambda: connection, poolclass=sqlalchemy.NullPool
    )
    try:
        with engine.begin() as migrating:
            connection.begin()
            connection.execute("select pg_advisory_xact_lock(hashtext('lexdb schema'))")
            if connection.execute("select to_regnamespace(%s)", [SCHEMA]).fetchall() == [(None,)]:
                connection.execute(f"create schema {SCHEMA}")
            before = queries.run(connection, "schema.attachments")
            yield Change(connection, migrating)
            after = queries.run(connection, "schema.attachments")
            if lost := [row["name"] for row in before if row not in after]:
                raise in_the_way(", ".join(lost))
    except sqlalchemy.exc.DBAPIError as error:
        raise error.orig or error from None
    finally:
        connection.close()


def upgrade(url: str | None, revision: str = "head") -> None:
    with changing(url) as change:
        change.upgrade(revision)


def _refresh(connection: Connection) -> None:
    rows = [{"scf": f.scf, "name": f.name, "coarse": f.coarse, "example": f.example} for f in frames().values()]
    connection.cursor().executemany(queries.statement("schema.store_frame"), rows)
    for script in _SCRIPTS:
        connection.execute(script)
    queries.run(connection, "corpus.analyse")
    queries.run(connection, "runs.analyse")
