"""Learns what else a slot will take, from what it has taken.

A small network reads the mean vector of a slot's fillers and gives a vector u, such that
P(word | slot) ∝ prior(word) · exp(u · vector(word)). It is trained to predict each filler from the
slot's other fillers, so it learns for itself how far a slot with few of them may be trusted.
"""

import numpy as np
from scipy import sparse

_HIDDEN = 128
_BATCH = 512
_FEWEST_STEPS, _MOST_STEPS = 30, 2500
_RATE = 3e-3


class _Inputs:
    """What is known of a slot: its fillers, those of its verb's other slots, and its kind."""

    def __init__(self, weights: sparse.csr_array, vectors: np.ndarray, verbs: np.ndarray, kinds: np.ndarray) -> None:
        self._sums, self._totals = weights @ vectors, weights.sum(axis=1)[:, None]
        same_verb = sparse.csr_array((np.ones(verbs.size, np.float32), (verbs, np.arange(verbs.size))))
        others = ((same_verb @ self._sums)[verbs] - self._sums) / ((same_verb @ self._totals)[verbs] - self._totals + 5)
        commonest = np.argsort(-np.bincount(kinds, self._totals[:, 0]), kind="stable")[:20]
        self._fixed = np.hstack([others, kinds[:, None] == commonest, np.ones_like(self._totals)], dtype=np.float32)

    def of(
        self, slots: np.ndarray, less_vector: np.ndarray | float = 0, less_weight: np.ndarray | float = 0
    ) -> np.ndarray:
        total = (self._totals[slots] - less_weight).clip(0)
        own = (self._sums[slots] - less_vector * less_weight) / (total + 2)
        return np.hstack([own, np.log1p(total) / 3, self._fixed[slots]], dtype=np.float32)


def slot_vectors(
    weights: sparse.csr_array, vectors: np.ndarray, verbs: np.ndarray, kinds: np.ndarray, seed: int
) -> np.ndarray:
    """The vector u of each slot.

    `weights` is slots × words, and its column sums are the prior. `vectors` is words × dimensions.
    `verbs` and `kinds` number each slot's verb and its kind, such as subject.
    """
    random = np.random.default_rng(seed)
    inputs, cells = _Inputs(weights, vectors, verbs, kinds), weights.tocoo()
    width, size = inputs.of(np.arange(1)).shape[1], vectors.shape[1]
    first = (random.normal(size=(width, _HIDDEN)) / np.sqrt(width)).astype(np.float32)
    layers = [first, np.zeros((_HIDDEN, size), np.float32), np.zeros((width, size), np.float32)]
    speed, spread = [0 * layer for layer in layers], [0 * layer for layer in layers]

    def forward(x: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        hidden = np.maximum(x @ layers[0], 0)
        return hidden, hidden @ layers[1] + x @ layers[2]

    # Twice through the data; a little data is gone through more often only so far as its pairs recur.
    steps = min(max(2 * cells.nnz // _BATCH, int(_FEWEST_STEPS * cells.data.mean())), _MOST_STEPS)
    chances = cells.data.astype(float)
    draws = random.choice(cells.nnz, (steps, _BATCH), p=chances / chances.sum())
    for step, drawn in enumerate(draws):
        words = vectors[cells.col[drawn]]
        x = inputs.of(cells.row[drawn], words, cells.data[drawn, None])
        hidden, u = forward(x)
        # The batch's other words are a sample from the prior, and stand in for the whole vocabulary.
        scores = u @ words.T
        scores = np.exp(scores - scores.max(axis=1, keepdims=True))
        error = scores @ words / scores.sum(axis=1, keepdims=True) - words
        gradients = x.T @ (error @ layers[1].T * (hidden > 0)), hidden.T @ error, x.T @ error
        for layer, gradient, mean, square in zip(layers, gradients, speed, spread, strict=True):  # Adam
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            layer -= _RATE * (1 - step / steps) * mean / (np.sqrt(square / (1 - 0.99 ** (step + 1))) + 1e-6)
    return forward(inputs.of(np.arange(weights.shape[0])))[1]
