"""Backing up and restoring all of lexdb's data, with PostgreSQL's own programs."""

import os
import subprocess
from pathlib import Path
from typing import IO

from psycopg.conninfo import conninfo_to_dict, make_conninfo

from lexdb import downloads
from lexdb.errors import LexdbError
from lexdb.export.files import replacing
from lexdb.store import embedded, queries
from lexdb.store.connection import SCHEMA, chosen_url, open_lexicon, open_server, stored_version


def back_up(url: str | None, path: Path) -> None:
    with open_server(url) as connection:
        if not stored_version(connection):
            raise LexdbError("The database holds nothing of lexdb's to back up.")
    with replacing(path) as file:
        _run(url, "pg_dump", "--format=custom", "--compress=1", f"--schema={SCHEMA}", output=file)


def restore(url: str | None, path: Path) -> None:
    """In one transaction, and only into a database that has no corpora to lose."""
    if not path.is_file():
        raise LexdbError(f"{path}: no such file. Name a file made by lexdb db backup.")
    with open_lexicon(url) as connection:
        if queries.run(connection, "corpus.names"):
            raise LexdbError("The database already has corpora. Restore into an empty one: set LEXDB_HOME or --db.")
        connection.execute(f"drop schema {SCHEMA} cascade")  # empty; the next command sets it up again if need be
    _run(url, "pg_restore", "--single-transaction", "--no-owner", "--no-privileges", str(path.resolve()))


def _run(url: str | None, program: str, *arguments: str, output: IO[bytes] | None = None) -> None:
    """The password goes by the environment, since any user can read a command line."""
    parts = conninfo_to_dict(chosen_url(url) or embedded.url())
    secret = {"PGPASSWORD": str(parts.pop("password"))} if "password" in parts else {}
    command = [
        str(downloads.postgres_programs() / program),
        "--no-password",
        "--dbname",
        make_conninfo("", **parts),
        *arguments,
    ]
    done = subprocess.run(command, stdout=output, stderr=subprocess.PIPE, text=True, env=os.environ | secret)
    if done.returncode:
        cause = done.stderr.strip().partition("\n")[0]
        raise LexdbError(
            f"{cause}. Check the file and the disk. "
            "For a server of another version, set LEXDB_POSTGRES to its programs."
        )
