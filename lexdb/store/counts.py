"""The counts that look-ups read, so that none has to scan the corpus."""

import numpy as np
import polars as pl

from lexdb.grammar import Analysis
from lexdb.store import bulk
from lexdb.store.connection import Connection

TABLES = ("verb", "argument_head", "head_verb")
_USES_AT_ONCE = 350_000


def heads_in(analysis: Analysis) -> pl.DataFrame:
    """`sentence`, `verb`, `slot` and `head` for each argument."""
    owners = np.searchsorted(analysis.uses["word"].to_numpy(), analysis.arguments["word"].to_numpy())
    return analysis.uses.select("sentence", "verb")[owners].hstack(analysis.arguments.select("slot", "head"))


class Tally:
    """Collects the verb uses of one load, and appends their counts."""

    def __init__(self, connection: Connection, corpus_id: int, load_id: int) -> None:
        self._connection = connection
        self.corpus_id, self._load_id = corpus_id, load_id
        self._uses: list[pl.DataFrame] = []
        self._heads: list[pl.DataFrame] = []

    def add(self, uses: pl.DataFrame, heads: pl.DataFrame) -> None:
        self._uses.append(uses.select("verb", "lemma", "scf"))
        self._heads.append(heads.select("verb", "slot", "head"))
        if sum(frame.height for frame in self._uses) >= _USES_AT_ONCE:
            self.write()

    def write(self) -> None:
        if not self._uses:
            return
        uses, heads, self._uses, self._heads = pl.concat(self._uses), pl.concat(self._heads), [], []
        frames = uses.group_by("verb", "lemma", "scf").len("counts").rename({"scf": "scfs"})
        pairs = heads.group_by(pl.all()).len("counts")
        packed = [
            _packed(frames, ["verb", "lemma"]),
            _packed(pairs.rename({"head": "heads"}), ["verb", "slot"]),
            _packed(pairs.rename({"verb": "verbs", "slot": "slots"}), ["head"]),
        ]
        for table, rows in zip(TABLES, packed, strict=True):
            bulk.copy_into(self._connection, table, rows.with_columns(corpus_id=self.corpus_id, load_id=self._load_id))


def _packed(counts: pl.DataFrame, key: list[str]) -> pl.DataFrame:
    return counts.group_by(key).agg(pl.all(), total=pl.col("counts").sum()).sort(key)
