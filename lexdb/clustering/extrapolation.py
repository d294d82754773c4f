"""Learns what else a slot will take, from what it has taken.

Each slot gets a vector u, such that P(word | slot) ∝ prior(word) · exp(u · vector(word)). A ridge regression predicts
each filler's vector from the slot's other fillers, and so learns how far a slot with few of them may be trusted. Then u
is moved until the words that it favours have that predicted mean.
"""

import numpy as np
from scipy import sparse

_DRAWS = 100_000
_DOUBTS = (1, 4, 16)  # fillers' worth, by which a slot's own mean is shrunk: the regression mixes them
_RIDGE = 30
_STEPS, _STEP, _DAMPING = 3, 0.5, 0.1
_SLOTS_AT_ONCE, _WORDS_COMPARED = 2000, 3000


def slot_vectors(
    weights: sparse.csr_array, vectors: np.ndarray, verbs: np.ndarray, kinds: np.ndarray, seed: int
) -> np.ndarray:
    """The vector u of each slot.

    `weights` is slots × words, and its column sums are the prior. `vectors` is words × dimensions.
    `verbs` and `kinds` number each slot's verb and its kind, such as subject.
    """
    prior = weights.sum(axis=0) / weights.sum()
    vectors = (vectors - prior @ vectors).astype(np.float32)
    sums, totals = weights @ vectors, weights.sum(axis=1)[:, None]

    def pooled(groups: np.ndarray) -> np.ndarray:
        """The mean of the group's other slots."""
        members = sparse.csr_array((np.ones(groups.size, np.float32), (groups, np.arange(groups.size))))
        return ((members @ sums)[groups] - sums) / ((members @ totals)[groups] - totals + _DOUBTS[1])

    of_kind, of_verb = pooled(kinds), pooled(verbs)

    def predictors(slots: np.ndarray, own: np.ndarray, total: np.ndarray) -> np.ndarray:
        lacking = _DOUBTS[1] / (total + _DOUBTS[1])
        return np.hstack(
            [*(own / (total + doubt) for doubt in _DOUBTS), of_kind[slots] * lacking, of_verb[slots] * lacking]
        )

    cells = weights.tocoo()
    drawn = np.random.default_rng(seed).permutation(cells.nnz)[:_DRAWS]
    gram, moments = _RIDGE * np.eye(vectors.shape[1] * (len(_DOUBTS) + 2)), 0
    for part in np.array_split(drawn, drawn.size // _SLOTS_AT_ONCE + 1):
        slot, word, weight = cells.row[part], vectors[cells.col[part]], cells.data[part, None]
        given = predictors(slot, sums[slot] - weight * word, (totals[slot] - weight).clip(0))
        gram, moments = gram + (weight * given).T @ given, moments + (weight * given).T @ word
    regression = np.linalg.solve(gram, moments).astype(np.float32)

    spread = (vectors.T * prior) @ vectors
    inverse = np.linalg.pinv(spread + _DAMPING * spread.trace() / len(spread) * np.eye(len(spread))).astype(np.float32)
    # The heaviest words stand in for the whole vocabulary.
    heaviest = np.argsort(-prior, kind="stable")[:_WORDS_COMPARED]
    words, chances, found = vectors[heaviest], prior[heaviest].astype(np.float32), []
    centre = chances @ words / chances.sum()
    for slots in np.array_split(np.arange(len(sums)), len(sums) // _SLOTS_AT_ONCE + 1):
        wanted = predictors(slots, sums[slots], totals[slots]) @ regression
        u = _STEP * wanted @ inverse
        for _ in range(_STEPS):
            scores = u @ words.T
            favoured = np.exp(np.subtract(scores, scores.max(axis=1, keepdims=True), out=scores), out=scores)
            mean = favoured @ (chances[:, None] * words) / (favoured @ chances)[:, None]
            u += _STEP * (wanted + centre - mean) @ inverse
        found.append(u)
    return np.vstack(found)
