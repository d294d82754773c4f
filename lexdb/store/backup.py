"""Backing up and restoring all of lexdb's data, with PostgreSQL's own programs."""

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from itertools import islice, takewhile
from pathlib import Path
from typing import IO

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from lexdb.base import downloads
from lexdb.base.errors import InputError, LexdbError
from lexdb.base.files import replacing
from lexdb.store import embedded, queries, schema, tables
from lexdb.store.connection import (
    SCHEMA,
    SCHEMA_VERSION,
    Connection,
    chosen_url,
    open_server,
    shares_sessions,
    stored_version,
)

_ENTRY = re.compile(r"^\d+; \d+ \d+ ((?:[A-Z]+ )+)(\S+) (.*)$", re.MULTILINE)  # its kind, schema and name
_NEEDED = {"alembic_version", "corpus", "source", "verb_use", "scf"}
# The script's settings would outlast it behind a pooler, and one of them is unknown before PostgreSQL 17.
_SETTING = re.compile(rb"SET \w+ = .*;\n|SELECT pg_catalog.set_config\(.*;\n|\\(un)?restrict \w+\n")


def back_up(url: str | None, path: Path, force: bool = False) -> None:
    with open_server(url) as connection:
        if not stored_version(connection):
            raise LexdbError("The database holds nothing of lexdb's to back up.")
    if shares_sessions(url):
        raise LexdbError(
            "pg_dump needs a session of its own, and this address is a pooler in transaction mode. "
            "Give --db the server's own address, or a pool in session mode."
        )
    parts = conninfo_to_dict(chosen_url(url) or embedded.url())
    # The password goes by the environment, since any user can read a command line.
    secret = {"PGPASSWORD": str(parts.pop("password"))} if "password" in parts else {}
    arguments = ["--no-password", "--dbname", make_conninfo("", **parts), "-Fc", "--compress=1", f"--schema={SCHEMA}"]
    arguments.append(f"--exclude-table-data={SCHEMA}.reading")  # only a cache
    remedy = "Check the disk. For a server newer than these programs, set LEXDB_POSTGRES to its own."
    with (
        replacing(path, "a backup", lambda old: bool(_contents(old)), force, private=True) as file,
        _output("pg_dump", arguments, remedy, secret) as dump,
    ):
        shutil.copyfileobj(dump, file)


def restore(url: str | None, path: Path) -> None:
    """In one transaction, and only into a database that has no corpora to lose. An older backup is upgraded."""
    if not path.is_file():
        raise LexdbError(f"{path}: no such file. Name a file made by lexdb db backup.")
    if not (entries := _contents(path)):
        raise InputError(f"{path} is no backup of lexdb's, or is damaged. Name a file made by lexdb db backup.")
    with _restored(path, "--data-only", "--table=alembic_version", "--file=-") as script:
        found = re.search(rb"FROM stdin;\n(\d+)\n", script.read())
    if not found or int(found[1]) > SCHEMA_VERSION:
        raise InputError(f"{path} was made by a newer lexdb, or by another program. Upgrade lexdb, or name another.")
    # lexdb's own views and functions stay where they are, so that whatever rests on them does too.
    kept = "|".join(name for name, since in schema.DEFINED.items() if since <= int(found[1]))
    made = re.compile(rf"SCHEMA - |(VIEW|FUNCTION|RULE) {SCHEMA} ({kept})\b|COMMENT {SCHEMA} [A-Z]+ ({kept})\b")
    with schema.changing(url) as change, tempfile.NamedTemporaryFile("w") as wanted:
        change.upgrade()
        change.connection.execute("lock table corpus")
        if queries.run(change.connection, "corpus.names"):
            raise LexdbError("The database already has corpora. Restore into an empty one: set LEXDB_HOME or --db.")
        change.hollow_views()
        change.connection.execute(f"drop table alembic_version, {', '.join(tables.metadata.tables)}")
        wanted.writelines(f"{entry[0]}\n" for entry in entries if not made.match(entry.string, entry.start(1)))
        wanted.flush()
        with _restored(
            path, "--no-owner", "--no-privileges", "--no-tablespaces", "-L", wanted.name, "--file=-"
        ) as script:
            _load(change.connection, script, path)
        change.migrate()


def _contents(path: Path) -> list[re.Match[str]]:
    """The entries of a backup; none if the file is anything else."""
    listed = subprocess.run([downloads.postgres_programs() / "pg_restore", "-l", path.resolve()], capture_output=True)
    entries = list(_ENTRY.finditer(listed.stdout.decode(errors="replace")))
    held = {entry[3].split()[0] for entry in entries if entry[1] == "TABLE "}
    return entries if held >= _NEEDED and {entry[2] for entry in entries} <= {SCHEMA, "-"} else []


def _load(connection: Connection, script: IO[bytes], path: Path) -> None:
    """Run what pg_restore wrote: statements, and the rows of each COPY up to its closing line."""
    statements = [b"set local check_function_bodies = off;"]
    try:
        for line in script:
            if line.startswith(b"COPY ") and line.endswith(b" FROM stdin;\n"):
                connection.execute(b"".join(statements))
                statements, rows = [], takewhile(b"\\.\n".__ne__, script)
                with connection.cursor().copy(line) as copy:
                    while block := b"".join(islice(rows, 1000)):
                        copy.write(block)
            elif not _SETTING.fullmatch(line):
                statements.append(line)
        connection.execute(b"".join(statements))
    except (
        psycopg.DataError,
        psycopg.IntegrityError,
        psycopg.errors.SyntaxError,
        psycopg.errors.UndefinedTable,
    ) as error:
        cause = error.diag.message_primary
        raise InputError(f"{path} cannot be restored: {cause}. Nothing was changed. Check the file.") from error


def _restored(path: Path, *arguments: str) -> AbstractContextManager[IO[bytes]]:
    return _output("pg_restore", [*arguments, str(path.resolve())], f"Nothing was changed. Copy {path} again.", {})


@contextmanager
def _output(program: str, arguments: list[str], remedy: str, environment: dict[str, str]) -> Iterator[IO[bytes]]:
    """What a program writes, which must be read to its end."""
    command = [str(downloads.postgres_programs() / program), *arguments]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdout=pipe, stderr=pipe, env=os.environ | environment) as process:
        assert process.stdout and process.stderr
        yield process.stdout
        cause = process.stderr.read().decode(errors="replace").partition("\n")[0]
    if process.returncode:
        raise LexdbError(f"{cause}. {remedy}")
