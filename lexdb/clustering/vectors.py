"""Dense vectors from sparse counts."""

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import svds
from sklearn.preprocessing import normalize

_ROWS_AT_ONCE = 1000


def unit_rows(matrix: np.ndarray) -> np.ndarray:
    return matrix / np.maximum(np.linalg.norm(matrix, axis=1, keepdims=True), 1e-30)


def ppmi(counts: sparse.sparray) -> sparse.csr_array:
    """Positive pointwise mutual information, with rare columns damped (Levy, Goldberg & Dagan 2015)."""
    cells = sparse.coo_array(counts, dtype=np.float32, copy=True)
    columns = cells.sum(axis=0) ** 0.75
    expected = cells.sum(axis=1)[cells.row] * (columns / max(columns.sum(), 1))[cells.col]
    cells.data = np.log(cells.data / expected).clip(0).astype(np.float32)
    matrix = cells.tocsr()
    matrix.eliminate_zeros()
    return matrix


def shares(matrix: sparse.sparray) -> sparse.csr_array:
    """Each row over its sum."""
    return sparse.csr_array(sparse.diags_array(1 / np.maximum(matrix.sum(axis=1), 1e-30)) @ matrix)


def root_shares(counts: sparse.sparray) -> sparse.csr_array:
    """Square roots of each row's shares, between which the Euclidean distance is Hellinger's."""
    return shares(counts).sqrt()


def reduced(matrix: sparse.sparray | np.ndarray, size: int, trusted: np.ndarray, seed: int) -> np.ndarray:
    """Unit vectors of at most `size` dimensions. Only the `trusted` rows shape the space."""
    if not matrix.shape[1] or not trusted.any():
        return np.zeros((matrix.shape[0], 1), dtype=np.float32)
    matrix = normalize(matrix).astype(np.float32)
    size = min(size, int(trusted.sum()), matrix.shape[1])
    # Exact, so that a little more text changes the vectors only a little.
    rows = matrix[trusted]
    if min(rows.shape) > 2 * size and sparse.issparse(rows):
        _, values, axes = svds(rows, size, tol=1e-3, return_singular_vectors="vh", rng=seed)
    else:
        rows = rows.toarray() if sparse.issparse(rows) else rows
        _, values, axes = (part[:size] for part in np.linalg.svd(rows, full_matrices=False))
    return unit_rows(matrix @ (axes.T / np.sqrt(np.maximum(values, 1e-3 * values.max() + 1e-12))))


def nearest(vectors: np.ndarray, among: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """For each unit vector, the indexes and cosines of its nearest others `among` these indexes."""
    count = max(min(count, among.size - 1), 0)
    indexes, cosines = np.zeros((len(vectors), count), dtype=int), np.zeros((len(vectors), count))
    for start in range(0, len(vectors) if count else 0, _ROWS_AT_ONCE):
        rows = np.arange(start, min(start + _ROWS_AT_ONCE, len(vectors)))
        distance = -vectors[rows] @ vectors[among].T
        distance[rows[:, None] == among] = np.inf
        best = np.argpartition(distance, count - 1, axis=1)[:, :count]
        best = np.take_along_axis(best, np.argsort(np.take_along_axis(distance, best, 1), axis=1), 1)
        indexes[rows], cosines[rows] = among[best], -np.take_along_axis(distance, best, 1)
    return indexes, cosines
