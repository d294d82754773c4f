"""Corpora by name, and the lock under which one is changed."""

from dataclasses import dataclass

from lexdb.base.errors import LexdbError, NotFoundError, printable
from lexdb.store.connection import Connection
from lexdb.store.queries import run


@dataclass(frozen=True)
class Corpus:
    """`revision` rises with every change to its sentences. An `imported` corpus has none."""

    id: int
    name: str
    revision: int
    imported: bool


def checked_name(name: str) -> str:
    if not name.strip() or len(name) > 200 or printable(name) != name:
        raise LexdbError("A corpus needs a name of 1 to 200 printable characters. Give one with --corpus.")
    return name


def find(connection: Connection, name: str) -> Corpus | None:
    return next((Corpus(**row) for row in run(connection, "corpus.find", name=checked_name(name))), None)


def require(connection: Connection, name: str) -> Corpus:
    if corpus := find(connection, name):
        return corpus
    known = ", ".join(row["name"] for row in run(connection, "corpus.names"))
    choose = f"choose one of {printable(known)} with --corpus, or " if known else ""
    raise NotFoundError(f"There is no corpus '{printable(name)}' yet: {choose}run lexdb ingest PATH.")


def lock(connection: Connection, name: str) -> None:
    """Writers to one corpus take turns, a transaction each, and so cannot deadlock. Readers never wait."""
    connection.execute("select pg_advisory_xact_lock(hashtext('lexdb corpus'), hashtext(%s))", [name])


def claim(connection: Connection, name: str) -> Corpus:
    """Lock a corpus for this transaction, creating it if need be."""
    lock(connection, checked_name(name))
    run(connection, "corpus.create", name=name)
    return require(connection, name)
