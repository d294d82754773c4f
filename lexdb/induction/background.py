"""Smooths a small corpus towards the bundled lexicon.

The corpus's own heads still decide which types there are, but they are placed by the bundled
vectors, and each of its verbs is lent a few arguments' worth of what it takes in the bundled lexicon.
"""

import numpy as np
import polars as pl

from lexdb.base.columns import as_matrix, index_in
from lexdb.clustering.vectors import shares, unit_rows
from lexdb.induction.nouns import Nouns
from lexdb.induction.slot_counts import SlotCounts
from lexdb.model.bundle import bundled

_LENT = 20  # arguments' worth, to each slot
_MOST_LENT_HEADS = 60


def smoothed(pairs: pl.DataFrame) -> tuple[pl.DataFrame, Nouns]:
    """The pairs with lent counts added, and vectors for all their heads."""
    lexicon = bundled()
    lent = (
        lexicon["verb_slot"]
        .join(pairs, "verb", "semi")
        .select("verb", "slot", pl.col("heads", "seen").list.head(_MOST_LENT_HEADS))
        .explode("heads", "seen")
        .select("verb", "slot", filler="heads", count=(pl.col("seen") * _LENT).cast(pl.Float64))
    )
    merged = pl.concat([pairs.cast({"count": pl.Float64}), lent]).group_by("verb", "slot", "filler").sum()
    heads = merged["filler"].unique().sort()
    counts = np.bincount(index_in(pairs["filler"], heads), pairs["count"].to_numpy(), len(heads)).astype(np.int64)
    place = index_in(heads, lexicon["filler"]["head"])
    known = place >= 0
    vectors = unit_rows(as_matrix(lexicon["filler"]["vector"])[place]) * known[:, None]
    # A head that the bundled lexicon lacks is placed among the other fillers of its slots.
    matrix = SlotCounts.of(merged, heads).matrix
    vectors[~known] = unit_rows(matrix.T @ (shares(matrix.sqrt()) @ vectors))[~known]
    return merged, Nouns(heads, counts, vectors.astype(np.float32), (counts > 0) & (known | (counts > 2)))
