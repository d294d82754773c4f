"""Vectors for fillers, from the slots that they fill and the words around them."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from lexdb.clustering.vectors import ppmi, reduced
from lexdb.induction.matrices import to_matrix

SIZE = 80
_MOST_TRUSTED = 10_000


@dataclass(frozen=True)
class Nouns:
    """Sorted `heads`, with their counts as fillers and their unit vectors. `trusted` ones are well attested."""

    heads: pl.Series
    counts: np.ndarray
    vectors: np.ndarray
    trusted: np.ndarray


def well_attested(counts: np.ndarray) -> np.ndarray:
    """The words with enough evidence to shape classes: ten uses in a large corpus, fewer in a small one."""
    least = np.clip(np.sqrt(counts.sum()) // 60, 1, 10)
    if counts.size > _MOST_TRUSTED:
        least = max(least, np.sort(counts)[-_MOST_TRUSTED])
    return counts >= least


def noun_vectors(pairs: pl.DataFrame, contexts: pl.DataFrame, seed: int) -> Nouns:
    totals = pairs.group_by("filler").agg(pl.col("count").sum()).sort("filler")
    counts = totals["count"].to_numpy().astype(np.int64)
    slots = pairs.select(word="filler", count="count", feature=pl.struct("verb", "slot").hash())
    trusted = well_attested(counts)
    features = to_matrix(
        pl.concat([slots, contexts.select(slots.columns)]),
        totals["filler"],
        least_words=3 if counts.size > 2000 else 1,
    )
    size = int(np.clip(trusted.sum() // 8, 8, SIZE))
    return Nouns(totals["filler"], counts, reduced(ppmi(features.matrix), size, trusted, seed), trusted)
