"""The counts that look-ups read, so that none has to scan the corpus. Each load appends its own."""

from collections.abc import Mapping

import polars as pl

from lexdb.store.sender import Sender
from lexdb.store.uses import arguments_of

TABLES = ("verb", "argument_head", "head_verb")
_USES_AT_ONCE = 350_000


class Tally:
    """Collects the verb uses of one load, and appends their counts."""

    def __init__(self, sender: Sender, corpus_id: int, load_id: int) -> None:
        self._sender = sender
        self._owner = {"corpus_id": corpus_id, "load_id": load_id}
        self._uses: list[pl.DataFrame] = []

    def add(self, uses: pl.DataFrame) -> None:
        self._uses.append(uses.select("verb", "lemma", "scf", "arguments"))
        if sum(map(len, self._uses)) >= _USES_AT_ONCE:
            self.write()

    def write(self) -> None:
        if self._uses:
            uses, self._uses = pl.concat(self._uses), []
            heads = arguments_of(uses.select("verb", "arguments")).group_by("verb", "slot", "head").len("count")
            self.write_listed(listed(uses.group_by("verb", "lemma", "scf").len("count"), heads))

    def write_listed(self, tables: Mapping[str, pl.DataFrame]) -> None:
        for table in TABLES:
            self._sender.copy(table, tables[table], **self._owner)


def listed(frames: pl.DataFrame, heads: pl.DataFrame) -> dict[str, pl.DataFrame]:
    """The tables' rows, from cells with a `count`: each has a `total`, and `counts` beside lists of what they count."""
    counted = {"total": pl.col("count").sum(), "counts": pl.col("count")}
    tables = (
        frames.group_by("verb", "lemma").agg(**counted, scfs="scf").sort("verb"),
        heads.group_by("verb", "slot").agg(**counted, heads="head").sort("verb", "slot"),
        heads.group_by("head").agg(**counted, verbs="verb", slots="slot").sort("head"),
    )
    return {name: table.select(*counted, pl.exclude(*counted)) for name, table in zip(TABLES, tables, strict=True)}
