"""Brings a database to the current schema: Alembic's migrations, then the frame inventory, views and sketches."""

import logging
from importlib.resources import files

import sqlalchemy
from alembic import command
from alembic.config import Config

from lexdb.grammar.inventory import frames
from lexdb.store import queries
from lexdb.store.connection import SCHEMA, SCHEMA_VERSION, Connection, open_server, stored_version
from lexdb.store.corpora import Corpus

log = logging.getLogger(__name__)


def upgrade(url: str | None, revision: str = "head") -> None:
    """All in one transaction. Of several commands that race, the later ones find nothing left to do."""
    connection = open_server(url)
    connection.autocommit = False
    engine = sqlalchemy.create_engine(
        "postgresql+psycopg://", creator=lambda: connection, poolclass=sqlalchemy.NullPool
    )
    try:
        with engine.begin() as migrating:
            connection.execute("select pg_advisory_xact_lock(hashtext('lexdb schema'))")
            if connection.execute("select to_regnamespace(%s)", [SCHEMA]).fetchall() == [(None,)]:
                connection.execute(f"create schema {SCHEMA}")
            before = stored_version(connection)
            configuration = Config(attributes={"connection": migrating})
            configuration.set_main_option("script_location", str(files("lexdb.migrations")).replace("%", "%%"))
            command.upgrade(configuration, revision)
            if before != stored_version(connection) == SCHEMA_VERSION:
                _refresh(connection)
    except sqlalchemy.exc.DBAPIError as error:
        raise error.orig or error from None
    finally:
        connection.close()


def _refresh(connection: Connection) -> None:
    connection.execute("delete from scf")
    rows = [(frame.scf, frame.name, frame.coarse, frame.example) for frame in frames().values()]
    connection.cursor().executemany("insert into scf (id, name, coarse, example) values (%s, %s, %s, %s)", rows)
    for script in ("views.sql", "comments.sql"):
        connection.execute((files("lexdb.sql") / script).read_bytes())
    if sketched := queries.run(connection, "corpus.unclaim_sketches"):
        from lexdb.store import sketch
        from lexdb.store.uses import stored_uses

        for corpus in (Corpus(**row) for row in sketched):
            log.info("Ranking the counts of '%s' for look-ups", corpus.name)
            sketch.write(connection, corpus, stored_uses(connection, corpus.id))
        queries.run(connection, "runs.analyse")
