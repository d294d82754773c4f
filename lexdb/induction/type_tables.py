"""What both kinds of semantic types share: memberships and the dendrogram."""

import numpy as np
import polars as pl
from scipy import sparse

from lexdb.clustering.hierarchy import dendrogram
from lexdb.clustering.vectors import shares
from lexdb.induction.matrices import row_lists, strongest

_WORDS_AT_ONCE = 10_000


def tf_ipf(counts: sparse.csr_array, slot_types: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each word's frequency in the slots of each type, and its tf-ipf there. The ipf is a plain ratio.

    `counts` is slots × words, and `slot_types` slots × types.
    """
    frequency = (counts.T @ sparse.csr_array(slot_types)).toarray()
    ipf = counts.shape[0] / np.maximum((counts > 0).sum(axis=0), 1)
    return frequency, frequency / np.maximum(frequency.sum(axis=0), 1e-30) * ipf[:, None]


def own_types(counts: sparse.csr_array, slot_types: np.ndarray, ids: pl.Series) -> pl.Series:
    """For each word: of the ten types where its tf-ipf is highest, the three where it is most frequent."""
    frequency = sparse.csr_array(counts.T @ sparse.csr_array(slot_types))
    totals, parts = np.maximum(frequency.sum(axis=0), 1e-30), []
    for start in range(0, frequency.shape[0], _WORDS_AT_ONCE):
        own = frequency[start : start + _WORDS_AT_ONCE].toarray()
        parts.append(strongest(own * (strongest(own / totals, 10).toarray() > 0), 3))  # a word's ipf is a constant
    return row_lists(sparse.vstack(parts, "csr"), ids)[0]


def filler_table(heads: pl.Series, frequency: np.ndarray, ids: pl.Series) -> pl.DataFrame:
    """From each word's frequency in each type."""
    types, weights = row_lists(sparse.csr_array(shares(sparse.csr_array(frequency.T)).T), ids)
    return pl.DataFrame(
        {
            "head": heads,
            "share": frequency.sum(axis=1) / frequency.sum(),
            "type_ids": types,
            "weights": weights,
        }
    )


def tree_table(members: np.ndarray, ids: pl.Series) -> pl.DataFrame:
    """From a words × types Boolean matrix. The first nodes are the types."""
    parents, heights = dendrogram(members.T)
    nodes = pl.DataFrame({"node": np.arange(1, parents.size + 1), "parent": parents + 1, "height": heights})
    return nodes.with_columns(pl.col("parent").replace(0, None), type_id=ids.extend_constant(None, len(ids) - 1))
