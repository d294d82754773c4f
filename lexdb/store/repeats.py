"""A long sentence that recurs in a corpus is evidence once.

Every copy keeps its sentence and its parse. The later ones are listed in the table `repeat` and have no uses, so no
count or query need know of them. When the copy that counted is removed, the next is analysed in its place.
"""

from hashlib import md5

import numpy as np
import polars as pl

from lexdb.store import bulk, queries
from lexdb.store.connection import Connection
from lexdb.store.corpora import Corpus

LEAST_SPACES = 9  # ten words; people do say a shorter sentence independently


class Seen:
    """The fingerprints of a corpus's long sentences, kept from one load to the next unless it changed meanwhile."""

    def __init__(self) -> None:
        self._prints = np.empty(0, np.int64)
        self._state: Corpus | None = None

    def open(self, connection: Connection, corpus: Corpus) -> None:
        if corpus != self._state:
            self.read(connection, corpus)
        self._state = None

    def read(self, connection: Connection, corpus: Corpus) -> None:
        values = {"corpus": corpus.id, "spaces": LEAST_SPACES}
        found = bulk.fetch(connection, queries.statement("corpus.fingerprints"), values)["prints"].item()
        self._prints = np.sort(np.frombuffer(found or b"", np.int64))

    def committed(self, corpus: Corpus) -> None:
        self._state = corpus

    def repeats(self, texts: pl.Series) -> np.ndarray:
        """Which of these texts are long and have been seen. Now they all have."""
        long = np.flatnonzero((texts.str.count_matches(" ", literal=True) >= LEAST_SPACES).to_numpy())
        digests = [md5(text, usedforsecurity=False).digest() for text in texts.gather(long).cast(pl.Binary)]
        prints, firsts = np.unique(np.frombuffer(b"".join(digests), np.int64)[::2], return_index=True)
        places = self._prints.searchsorted(prints)
        new = places == self._prints.searchsorted(prints, "right")
        self._prints = np.insert(self._prints, places[new], prints[new])
        found = np.zeros(len(texts), dtype=bool)
        found[long] = True
        found[long[firsts[new]]] = False
        return found


def mark(connection: Connection, corpus_id: int) -> None:
    """List a corpus's repeats afresh."""
    queries.run(connection, "corpus.unmark_repeats", corpus=corpus_id)
    queries.run(connection, "corpus.mark_repeats", corpus=corpus_id, spaces=LEAST_SPACES)
