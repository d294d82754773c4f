"""k-means, as every method here uses it."""

import warnings

import numpy as np
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning
from threadpoolctl import threadpool_limits


def kmeans(
    points: np.ndarray,
    classes: int,
    seed: int,
    restarts: int = 1,
    weights: np.ndarray | None = None,
) -> tuple[np.ndarray, np.ndarray]:
    """The labels and centres of the restart with least distortion. Repeated points may leave a class empty."""
    model = KMeans(classes, n_init=restarts, random_state=seed)
    # Threads would add up in varying order, and at this size they only get in each other's way.
    with warnings.catch_warnings(), threadpool_limits(1):
        warnings.simplefilter("ignore", ConvergenceWarning)
        model.fit(points.astype(np.float32), sample_weight=weights)
    return model.labels_, model.cluster_centers_


def by_size(labels: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
    """The same classes numbered from 0 without gaps, heaviest first.

    >>> by_size(np.array([7, 2, 7])).tolist()
    [0, 1, 0]
    """
    _, compact = np.unique(labels, return_inverse=True)
    return np.argsort(np.argsort(-np.bincount(compact, weights), kind="stable"))[compact]
