"""The dendrogram of Liakata & Pulman (2008), section 2.5."""

import numpy as np
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import pdist


def overlaps(members: np.ndarray) -> np.ndarray:
    """The overlap coefficient |A ∩ B| / min(|A|, |B|) between the rows of a classes × words Boolean matrix."""
    shared = members.astype(np.float32) @ members.T.astype(np.float32)
    sizes = np.diag(shared)
    return shared / np.maximum(np.minimum.outer(sizes, sizes), 1)


def dendrogram(members: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each node's parent (-1 for the root) and height. The first nodes are the classes.

    Rows of the overlap matrix are joined by Euclidean distance, with complete linkage.
    """
    classes = len(members)
    parents, heights = np.full(2 * classes - 1, -1), np.zeros(2 * classes - 1)
    if classes > 1:
        joins = linkage(pdist(overlaps(members)), "complete")
        parents[joins[:, :2].astype(int)] = np.arange(classes, 2 * classes - 1)[:, None]
        heights[classes:] = joins[:, 2]
    return parents, heights
