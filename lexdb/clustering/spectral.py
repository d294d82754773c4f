"""Spectral clustering by the multiway normalised cut (Meila & Shi 2001)."""

import numpy as np
from scipy import linalg

from lexdb.clustering.kmeans import kmeans
from lexdb.clustering.vectors import unit_rows

RESTARTS = 50


def without_diagonal(similarity: np.ndarray) -> np.ndarray:
    return similarity - np.diag(np.diag(similarity))


def walk_eigenvectors(similarity: np.ndarray, count: int) -> np.ndarray:
    """The leading eigenvectors of D⁻¹W as columns, greatest first, found from the symmetric problem.

    The graph has no loops: an item's likeness to itself would make every outlier a class of its own.
    """
    size, similarity = len(similarity), without_diagonal(similarity)
    scale = np.maximum(similarity.sum(axis=1), 1e-300) ** -0.5
    _, vectors = linalg.eigh(similarity * scale * scale[:, None], subset_by_index=[size - count, size - 1])
    return vectors[:, ::-1] * scale[:, None]


def cut(eigenvectors: np.ndarray, classes: int, seed: int, restarts: int = RESTARTS) -> np.ndarray:
    """A label for each row: k-means on eigenvectors 2 to K, with rows scaled to unit length."""
    if classes == 1:
        return np.zeros(len(eigenvectors), dtype=int)
    return kmeans(unit_rows(eigenvectors[:, 1:classes]), classes, seed, restarts)[0]


def mncut(similarity: np.ndarray, classes: int, seed: int, restarts: int = RESTARTS) -> np.ndarray:
    """A label for each row of a symmetric, non-negative items × items matrix."""
    return cut(walk_eigenvectors(similarity, classes), classes, seed, restarts)


def rank_graph(similarity: np.ndarray, reach: float = 4) -> np.ndarray:
    """Edges weighted by how near the top each item is among the other's neighbours.

    Ranks mean the same in dense and sparse regions, as raw similarities do not.
    """
    others = similarity.copy()
    np.fill_diagonal(others, -np.inf)
    weights = np.empty_like(others)
    np.put_along_axis(
        weights, np.argsort(-others, axis=1), np.exp(-np.minimum(np.arange(len(others)) / reach, 25)), axis=1
    )
    return (weights + weights.T) / 2
