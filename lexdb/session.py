"""A connection to one corpus, opened when it is first needed."""

import logging
from typing import TYPE_CHECKING

from lexdb.lookup.scope import Scope
from lexdb.store import corpora, embedded, queries, runs
from lexdb.store.connection import Connection, chosen_url, open_lexicon

if TYPE_CHECKING:
    from lexdb.semtyping.lexicons import Lexicon

DEFAULT_CORPUS = "default"

log = logging.getLogger(__name__)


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

    def typing_lexicon(self) -> "Lexicon":
        """The corpus's current types; the bundled lexicon if the default corpus is empty."""
        from lexdb.semtyping.lexicons import Bundled, Stored

        if self.corpus == DEFAULT_CORPUS and self._is_empty():
            log.warning(
                "The default corpus is empty, so the bundled lexicon is used. "
                "For your own domain's types, ingest and build."
            )
            return Bundled()
        return Stored(self.connection, self.scope().run("slots"))

    def _is_empty(self) -> bool:
        if self.url is None and not embedded.exists():  # no need to set up a server to learn that
            return True
        corpus = corpora.find(self.connection, self.corpus)
        if corpus is None:
            return True
        return not runs.current(self.connection, corpus, "slots") and not queries.run(
            self.connection, "corpus.sources", corpus=corpus.id
        )
