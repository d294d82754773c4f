"""What both kinds of semantic types share: memberships, names and the dendrogram."""

import numpy as np
import polars as pl
from scipy import sparse

from lexdb.clustering.hierarchy import dendrogram
from lexdb.clustering.vectors import shares
from lexdb.induction.matrices import row_lists, strongest

_SHOWN_MEMBERS = 15


def type_ids(count: int) -> pl.Series:
    return pl.Series(np.arange(1, count + 1))


def tf_ipf(counts: sparse.csr_array, slot_types: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each word's frequency in the slots of each type, and its tf-ipf there. The ipf is a plain ratio.

    `counts` is slots × words, and `slot_types` slots × types.
    """
    frequency = counts.T @ slot_types
    ipf = counts.shape[0] / np.maximum((counts > 0).sum(axis=0), 1)
    return frequency, frequency / np.maximum(frequency.sum(axis=0), 1e-30) * ipf[:, None]


def own_types(counts: sparse.csr_array, slot_types: np.ndarray) -> pl.Series:
    """For each word: of the ten types where its tf-ipf is highest, the three where it is most frequent."""
    frequency, membership = tf_ipf(counts, slot_types)
    return row_lists(strongest(frequency * (strongest(membership, 10).toarray() > 0), 3), type_ids(frequency.shape[1]))[
        0
    ]


def filler_table(heads: pl.Series, frequency: np.ndarray) -> pl.DataFrame:
    """From each word's frequency in each type."""
    types, weights = row_lists(sparse.csr_array(shares(sparse.csr_array(frequency.T)).T), type_ids(frequency.shape[1]))
    return pl.DataFrame(
        {
            "head": heads,
            "share": frequency.sum(axis=1) / frequency.sum(),
            "type_ids": types,
            "weights": weights,
        }
    )


def type_table(heads: pl.Series, frequency: np.ndarray, shown: np.ndarray) -> pl.DataFrame:
    """`shown` (words × types) ranks the members that stand for each type."""
    members, _ = row_lists(strongest(shown.T, _SHOWN_MEMBERS), heads)
    return pl.DataFrame(
        {
            "type_id": type_ids(len(members)),
            "share": frequency.sum(axis=0) / frequency.sum(),
            "members": members,
        }
    )


def tree_table(members: np.ndarray) -> pl.DataFrame:
    """From a words × types Boolean matrix. A leaf's node has its type's number."""
    parents, heights = dendrogram(members.T)
    node = pl.col("node")
    return pl.DataFrame({"node": type_ids(parents.size), "parent": parents + 1, "height": heights}).with_columns(
        pl.col("parent").replace(0, None), type_id=pl.when(node <= members.shape[1]).then(node)
    )
