"""Pairwise clustering by deterministic annealing (Puzicha, Hofmann & Buhmann 2000).

It minimises H = -Σ n·(mean similarity within the class), over classes of size n. Memberships start
nearly even and harden as the temperature falls; single moves then finish the job.
"""

import numpy as np
from scipy.special import softmax

from lexdb.clustering.spectral import without_diagonal

_COOLING = 0.85
_STEPS_AT_EACH_TEMPERATURE = 6
_TEMPERATURES = 60


def cost(similarity: np.ndarray, labels: np.ndarray) -> float:
    members = np.eye(labels.max() + 1)[labels]
    within = (members * (without_diagonal(similarity) @ members)).sum(axis=0)
    return -float((within / np.maximum(members.sum(axis=0) - 1, 1)).sum())


def pairwise(similarity: np.ndarray, classes: int, seed: int) -> np.ndarray:
    """A label for each row of a symmetric items × items matrix."""
    random = np.random.default_rng(seed)
    weights = without_diagonal(similarity)
    members = random.dirichlet(np.full(classes, 50.0), len(weights))
    temperature = 2 * weights.std() + 1e-12
    for _ in range(_TEMPERATURES):
        for _ in range(_STEPS_AT_EACH_TEMPERATURE):
            noise = random.normal(0, 0.01, members.shape)  # parts classes that have come to coincide
            members = (members + softmax(_gains(weights @ members, members) / temperature + noise, axis=1)) / 2
        if members.max(axis=1).mean() > 0.97:
            break
        temperature *= _COOLING
    return _descend(weights, members.argmax(axis=1), classes)


def _gains(links: np.ndarray, members: np.ndarray, items: slice = slice(None)) -> np.ndarray:
    """How much H falls if each item joins each class, the item first being taken out of all."""
    size = members.sum(axis=0) - members[items]
    within = (members * links).sum(axis=0) - 2 * members[items] * links[items]
    return (within + 2 * links[items]) / np.maximum(size, 1) - within / np.maximum(size - 1, 1)


def _descend(weights: np.ndarray, labels: np.ndarray, classes: int) -> np.ndarray:
    members = np.eye(classes)[labels]
    links = weights @ members
    moved = True
    while moved:
        moved = False
        for item, old in enumerate(labels):
            gains = _gains(links, members, slice(item, item + 1))[0]
            if gains[new := gains.argmax()] > gains[old] + 1e-12:
                members[item, [old, new]] = 0, 1
                links[:, [old, new]] += weights[:, [item]] * [-1, 1]
                labels[item], moved = new, True
    return labels
