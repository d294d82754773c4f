"""The database as a whole: opening, starting, stopping, upgrading and backing up."""

import logging
import os
from pathlib import Path
from typing import Any
from urllib.parse import quote

from lexdb.base import settings
from lexdb.base.errors import LexdbError
from lexdb.store import embedded
from lexdb.store.connection import (
    SCHEMA_VERSION,
    SETTINGS,
    Connection,
    chosen_url,
    explained,
    open_server,
    stored_version,
)

log = logging.getLogger(__name__)


def open_lexicon(url: str | None) -> Connection:
    """A connection to a database at the current schema. An empty one is set up."""
    connection = open_server(url)
    try:
        version = stored_version(connection)
        if version == 0:
            Database(url).upgrade()
        elif version < SCHEMA_VERSION:
            raise LexdbError(
                f"The database has schema {version}; this lexdb needs {SCHEMA_VERSION}. Run: lexdb db upgrade"
            )
    except BaseException:
        connection.close()
        raise
    return connection


class Database:
    """The one at `url`, else at LEXDB_URL, else the embedded one."""

    def __init__(self, url: str | None = None) -> None:
        self._url = chosen_url(url)

    @explained()
    def start(self) -> None:
        open_lexicon(self._url).close()

    @explained()
    def stop(self) -> bool:
        """Stop the embedded server. False if it was not running."""
        if self._url:
            raise LexdbError(
                "--db or LEXDB_URL names a server, and lexdb stops only its own. Unset it to stop that one."
            )
        return embedded.stop()

    @explained()
    def status(self) -> dict[str, Any]:
        """Which server is in use and whether it is running, without starting it."""
        row: dict[str, Any] = {"server": "external" if self._url else "embedded", "state": "stopped"}
        row |= {"location": str(settings.home())}
        if self._url or embedded.process_id():
            with open_server(self._url) as server:
                info, ((size,),) = (
                    server.info,
                    server.execute("select pg_size_pretty(pg_database_size(current_database()))"),
                )
                row |= {"location": f"{info.host}:{info.port}/{info.dbname}"} if self._url else {}
                row |= {"state": "running", "postgresql": info.server_version // 10000, "size": size}
                row |= {"schema": stored_version(server)}
        return row

    @explained()
    def url(self) -> str:
        """A URL for other clients, with its password if it has one."""
        with open_lexicon(self._url) as server:
            pooled = server.execute("select pg_backend_pid()").fetchone() != (server.info.backend_pid,)
            options = " ".join([server.info.options, *(f"-c{name}={value}" for name, value in SETTINGS.items())])
        if "://" not in (named := self._url or embedded.url()):
            raise LexdbError("The database is named by keywords, not by a URL. Give --db a postgresql:// URL.")
        if pooled:
            log.warning("A pooler takes no options in its URL, so write the views as lexdb.verbs and so on.")
        return named if pooled else f"{named}{'&' if '?' in named else '?'}options={quote(options.strip())}"

    @explained()
    def upgrade(self) -> int:
        """Bring it to the current schema, whose number is returned."""
        from lexdb.store.schema import upgrade

        upgrade(self._url)
        return SCHEMA_VERSION

    @explained()
    def backup(self, path: str | os.PathLike[str], *, force: bool = False) -> None:
        from lexdb.store.backup import back_up

        back_up(self._url, Path(path), force)

    @explained()
    def restore(self, path: str | os.PathLike[str]) -> None:
        from lexdb.store.backup import restore

        restore(self._url, Path(path))
