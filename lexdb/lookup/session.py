"""A connection to one corpus, opened when it is first needed."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lexdb.base.errors import LexdbError
from lexdb.lookup.scope import Scope
from lexdb.store import corpora, embedded, queries, runs
from lexdb.store.connection import Connection, chosen_url, explained, snapshot
from lexdb.store.database import open_lexicon

DEFAULT_CORPUS = "default"


class Session:
    def __init__(self, url: str | None, corpus: str) -> None:
        self.url, self.corpus = chosen_url(url), corpora.checked_name(corpus)
        self._connection: Connection | None = None

    @property
    def connection(self) -> Connection:
        if self._connection is None or self._connection.closed:
            self._connection = open_lexicon(self.url)
        return self._connection

    def close(self) -> None:
        if self._connection:
            self._connection.close()

    def scope(self, corpus: str | None = None) -> Scope:
        return Scope(self.connection, corpora.require(self.connection, self.corpus if corpus is None else corpus))

    @contextmanager
    def reading(self) -> Iterator[Scope]:
        with explained(), snapshot(self.connection):
            yield self.scope()

    def is_empty(self) -> bool:
        if self.url is None and not embedded.exists():  # no need to set up a server to learn that
            return True
        corpus = corpora.find(self.connection, self.corpus)
        if corpus is None:
            return True
        return not runs.current(self.connection, corpus, "slots") and not queries.run(
            self.connection, "corpus.sources", corpus=corpus.id
        )


class FileSession(Session):
    """Stands in where a lexicon is read from its file, or the bundled one if `path` is None."""

    def __init__(self, path: Path | None) -> None:
        self.url, self.corpus, self.path = None, str(path or "bundled"), path
        self._connection = None

    @property
    def connection(self) -> Connection:
        raise LexdbError(
            "A lexicon file only types text and finds its events. "
            "For the rest, put it in a database: lexdb.connect(corpus=NAME).import_file(PATH)"
        )
