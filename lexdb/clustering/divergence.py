"""The symmetrised skew-divergence kernel of Sun & Korhonen (2009), section 3."""

import numpy as np
from scipy import sparse

from lexdb.clustering.vectors import shares

SKEW = 0.9999


def skew_kernel(counts: sparse.sparray | np.ndarray, skew: float = SKEW) -> np.ndarray:
    """exp(-d) between the rows of `counts` (items × features), as an items × items matrix.

    Rows are normalised to sum to 1, and d is the mean of D(p || skew·q + (1 - skew)·p) both ways
    round. Only the features of p contribute, so the work is in proportion to the non-zero counts.
    """
    rows = sparse.csr_array(counts, dtype=np.float32)
    rows.eliminate_zeros()
    totals = rows.sum(axis=1)
    rows = shares(rows)
    others = (rows.T * np.float32(skew)).toarray(order="C")
    divergence = np.empty((rows.shape[0], rows.shape[0]))
    for item, (start, end) in enumerate(zip(rows.indptr, rows.indptr[1:], strict=False)):
        p = rows.data[start:end]
        mixed = others[rows.indices[start:end]]
        mixed += np.float32(1 - skew) * p[:, None]
        divergence[item] = p @ np.log(p) - p @ np.log(mixed, out=mixed)
    divergence[totals == 0] = -np.log(1 - skew)  # an item with no features is far from everything
    np.fill_diagonal(divergence, 0)
    return np.exp(-(divergence + divergence.T) / 2)
