"""The counts that look-ups read, so that none has to scan the corpus."""

import polars as pl

from lexdb.store import bulk
from lexdb.store.connection import Connection

TABLES = ("verb", "argument_head", "head_verb")
_USES_AT_ONCE = 350_000


class Tally:
    """Collects the verb uses of one load, and appends their counts."""

    def __init__(self, connection: Connection, corpus_id: int, load_id: int) -> None:
        self._connection = connection
        self._owner = {"corpus_id": corpus_id, "load_id": load_id}
        self._uses: list[pl.DataFrame] = []

    def add(self, uses: pl.DataFrame) -> None:
        self._uses.append(uses.select("verb", "lemma", "scf", "slots", "heads"))
        if sum(frame.height for frame in self._uses) >= _USES_AT_ONCE:
            self.write()

    def write(self) -> None:
        if not self._uses:
            return
        uses, self._uses = pl.concat(self._uses), []
        frames = uses.group_by("verb", "lemma", "scf").len("counts").rename({"scf": "scfs"})
        pairs = uses.select("verb", slot="slots", head="heads").explode("slot", "head").group_by(pl.all()).len("counts")
        packed = [
            _packed(frames, ["verb", "lemma"]),
            _packed(pairs.rename({"head": "heads"}), ["verb", "slot"]),
            _packed(pairs.rename({"verb": "verbs", "slot": "slots"}), ["head"]),
        ]
        for table, rows in zip(TABLES, packed, strict=True):
            bulk.copy_into(self._connection, table, rows.with_columns(**self._owner))


def _packed(counts: pl.DataFrame, key: list[str]) -> pl.DataFrame:
    return counts.group_by(key).agg(pl.all(), total=pl.col("counts").sum()).sort(key)
