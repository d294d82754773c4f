"""The slot-by-filler matrix."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy import sparse

from lexdb.base.columns import index_in


@dataclass(frozen=True)
class SlotCounts:
    slots: pl.DataFrame  # verb and slot, sorted
    matrix: sparse.csr_array  # slots × heads

    @classmethod
    def of(cls, pairs: pl.DataFrame, heads: pl.Series) -> "SlotCounts":
        pairs = pairs.sort("verb", "slot", "filler")
        rows = pairs.select(pl.struct("verb", "slot").rle_id()).to_series().to_numpy()
        places = rows, index_in(pairs["filler"], heads)
        matrix = sparse.csr_array(
            (pairs["count"].to_numpy().astype(np.float32), places), shape=(rows[-1] + 1, len(heads))
        )
        return cls(pairs.select("verb", "slot").unique(maintain_order=True), matrix)

    @property
    def kinds(self) -> np.ndarray:
        """A number for each row's kind of slot, such as `obj`, in order of their names."""
        return self.slots["slot"].rank("dense").to_numpy().astype(int) - 1

    def pooled(self, matrix: sparse.sparray) -> sparse.csr_array:
        """A matrix's rows, summed over the verbs for each kind of slot."""
        size = self.slots.height
        return sparse.csr_array((np.ones(size, np.float32), (self.kinds, np.arange(size)))) @ matrix
