"""A corpus's verb uses lie in segments, and are indexed by segment and verb.

A large batch, sorted by verb, gets a new segment. Its index entries then all go at the end, which takes half
as long as finding a place for each, however large the corpus. A small batch joins the corpus's last segment,
since a query by verb looks into every one.
"""

import polars as pl

from lexdb.store import queries
from lexdb.store.sender import Sender

_LEAST_USES = 20_000
_IDS_AT_ONCE = 32  # asking for one means waiting for all the rows on their way


class Segments:
    """Within one transaction that holds the corpus's lock."""

    def __init__(self, sender: Sender, corpus_id: int) -> None:
        self._sender, self._corpus_id = sender, corpus_id
        self._last: int | None = queries.run(sender.connection, "corpus.last_segment", corpus=corpus_id)[0]["id"]
        self._spare = self._new_ids()

    def for_batch(self, uses: int) -> int:
        if self._last is None or uses >= _LEAST_USES:
            self._spare = self._spare or self._new_ids()
            self._last = self._spare.pop(0)
            self._sender.copy("segment", pl.DataFrame({"id": [self._last]}), corpus_id=self._corpus_id)
        return self._last

    def _new_ids(self) -> list[int]:
        rows = queries.run(self._sender.connection, "corpus.new_ids", table="segment", count=_IDS_AT_ONCE)
        return [row["id"] for row in rows]
