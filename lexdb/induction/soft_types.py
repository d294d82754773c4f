"""The default semantic types: soft classes of all fillers, their number chosen from the data.

Fillers are clustered on their vectors. Each class of quantities is a type of its own, so that money
and percentages, which keep much the same company, stay apart; and no two large classes of names
share a type. A word belongs to the types whose centres are nearly as close as the closest. Which of
them it has in a given sentence is left to its slot.
"""

import numpy as np
import polars as pl
from scipy import sparse
from scipy.optimize import linear_sum_assignment

from lexdb.base.columns import as_lists, index_in
from lexdb.clustering.kmeans import by_size, kmeans
from lexdb.clustering.vectors import nearest, shares, unit_rows
from lexdb.grammar.fillers import PROPOSITION
from lexdb.induction import type_tables
from lexdb.induction.evidence import TooLittleError
from lexdb.induction.matrices import strongest
from lexdb.induction.names import names_for
from lexdb.induction.nouns import Nouns
from lexdb.induction.preferences import preference_tables
from lexdb.induction.slot_counts import SlotCounts

_CANDIDATES = (4, 6, 8, 12, 16, 24, 32, 48, 64, 80, 100)
_ENOUGH = 0.99  # of the best gain on held-out arguments
_LARGE_CLASS = 0.004  # of all arguments
_TYPES_OF_THEIR_OWN = [PROPOSITION, "<money>", "<percent>", "<number>", "<date>"]
_KIN = {
    "<person>": ["person", "man", "woman", "official"],
    "<organisation>": ["company", "firm", "organisation", "organization"],
    "<place>": ["country", "city", "region"],
}
_TEMPERATURE = 0.06
_COHERENT = 0.3  # the mean cosine of a type's chief members, below which none of them can name it
_MEMBER_LIFT = 4
_NEIGHBOURS = 12
_FEWEST_HEADS = 6


def soft_types(pairs: pl.DataFrame, nouns: Nouns, seed: int, classes: int | None) -> dict[str, pl.DataFrame]:
    """`pairs` may hold background counts; `nouns.counts` are the corpus's own, and decide the types."""
    available = int(nouns.trusted.sum())
    if available < max(classes or 0, _FEWEST_HEADS):
        raise TooLittleError(
            f"Only {available} argument heads are attested well enough, which is too little to cluster into "
            f"{classes or 'several'} types. Ingest more text{', or lower -k' if classes else ''}."
        )
    counts = SlotCounts.of(pairs, nouns.heads)
    closeness = _closeness(nouns, classes, seed) if classes else _best_closeness(counts, nouns, seed)
    temperature = _TEMPERATURE * (1 + 2 / np.sqrt(counts.matrix.sum(axis=0).clip(1)))  # less sure of rare words
    relative = np.exp((closeness - closeness.max(axis=1, keepdims=True)) / temperature[:, None])
    membership = shares(strongest(relative, 3, 0.02)).toarray()
    frequency = membership * counts.matrix.sum(axis=0)[:, None]
    prior, vectors, slots, slot_types = preference_tables(counts, nouns, membership, seed)
    # As in the paper, a word's own types are those of the slots that it fills.
    by_slot = slot_types[: counts.slots.height].toarray()
    own = type_tables.own_types(counts.matrix, by_slot)
    fillers = type_tables.filler_table(nouns.heads, frequency).with_columns(
        count=nouns.counts, prior=prior, vector=as_lists(vectors), own_types=own
    )
    fillers = fillers.join(_neighbours(nouns), "head", "left", maintain_order="left")
    # For the dendrogram, a word is a member of the types whose slots it favours.
    in_slots = (counts.matrix.T @ by_slot)[nouns.trusted]
    lift = min(_MEMBER_LIFT, 1 + by_slot.shape[1] / 8)
    kin = in_slots / in_slots.sum(axis=1, keepdims=True) >= lift * in_slots.sum(axis=0) / in_slots.sum()
    return {
        "semantic_type": _named_types(nouns, closeness, frequency),
        "type_node": type_tables.tree_table(kin),
        "filler": fillers.with_columns(pl.col("neighbours", "similarities").fill_null([])),
        "verb_slot": slots,
    }


def _named_types(nouns: Nouns, closeness: np.ndarray, frequency: np.ndarray) -> pl.DataFrame:
    """A type is shown and named by its members that are both common and central."""
    primary = np.eye(closeness.shape[1], dtype=bool)[closeness.argmax(axis=1)]
    shown = primary * np.sqrt(nouns.counts)[:, None] * closeness.clip(0.01) ** 2
    types = type_tables.type_table(nouns.heads, frequency, shown)
    members = []
    for n, heads in enumerate(types["members"]):
        rows = index_in(heads, nouns.heads)
        cosines = (nouns.vectors[rows[:8]] @ nouns.vectors[rows[:8]].T)[np.triu_indices(rows[:8].size, 1)]
        coherent = cosines.size < 10 or cosines.mean() >= _COHERENT or heads[0].startswith("<")
        members.append(list(zip(heads, shown[rows, n], strict=True)) if coherent else [])
    return types.with_columns(label=pl.Series(names_for(members)))


def _neighbours(nouns: Nouns) -> pl.DataFrame:
    placed = nouns.trusted | (nouns.counts == 0)
    heads = nouns.heads.filter(placed)
    nearby, cosines = nearest(nouns.vectors[placed], np.flatnonzero(nouns.trusted[placed]), _NEIGHBOURS)
    return pl.DataFrame(
        {
            "head": heads,
            "neighbours": as_lists(nearby, heads),
            "similarities": as_lists(cosines.round(2).astype(np.float32)),
        }
    )


def _closeness(nouns: Nouns, classes: int, seed: int) -> np.ndarray:
    """Each word's cosine to the centre of each type, commonest type first."""
    is_class = nouns.heads.str.starts_with("<").to_numpy() & (nouns.counts >= _LARGE_CLASS * nouns.counts.sum())
    apart = np.flatnonzero(nouns.heads.is_in(_TYPES_OF_THEIR_OWN).to_numpy() & (nouns.counts > 0))
    apart = apart[np.argsort(-nouns.counts[apart], kind="stable")][: classes // 2]
    free = np.setdiff1d(np.flatnonzero(nouns.trusted & ~is_class), apart)
    weights = np.sqrt(np.minimum(nouns.counts[free], 5000))
    _, centres = kmeans(nouns.vectors[free], min(classes - apart.size, free.size), seed, 3, weights)
    closeness = np.column_stack([nouns.vectors @ unit_rows(centres).T, np.full((len(nouns.heads), apart.size), -1.0)])
    names = np.setdiff1d(np.flatnonzero(is_class), apart)
    kin = np.array([_kin_of(nouns, name) for name in names]).reshape(names.size, centres.shape[1])
    rows, columns = linear_sum_assignment(kin @ unit_rows(centres).T, maximize=True)
    fixed = np.append(names[rows], apart)
    closeness[fixed] = -1
    closeness[fixed, np.append(columns, len(centres) + np.arange(apart.size))] = 1
    attested = nouns.counts > 0
    labels = closeness[attested].argmax(axis=1)
    order = np.zeros(np.unique(labels).size, dtype=int)
    order[by_size(labels, nouns.counts[attested])] = labels
    return closeness[:, order]


def _kin_of(nouns: Nouns, name: int) -> np.ndarray:
    """Where a class of names belongs. Its own vector mostly resembles those of mis-tagged names."""
    words = nouns.heads.is_in(_KIN.get(nouns.heads[int(name)], [])).to_numpy()
    return (
        unit_rows(((nouns.counts[words] + 1) @ nouns.vectors[words])[None])[0] if words.any() else nouns.vectors[name]
    )


def _best_closeness(counts: SlotCounts, nouns: Nouns, seed: int) -> np.ndarray:
    """The fewest types that predict held-out arguments nearly as well as any number does."""
    held = counts.matrix.copy()
    held.data = np.random.default_rng(seed).binomial(np.ceil(held.data).astype(int), 0.2).astype(np.float32)
    kept = (counts.matrix.ceil() - held).tocsr()

    def gain(closeness: np.ndarray) -> float:
        """Bits saved by knowing the verb and slot."""
        one_hot = sparse.csr_array(np.eye(closeness.shape[1], dtype=np.float32)[closeness.argmax(axis=1)])
        seen, unseen = (kept @ one_hot).toarray(), (held @ one_hot).tocoo()
        overall = (seen.sum(axis=0) + 1) / (seen.sum() + seen.shape[1])
        predicted = (seen[unseen.row, unseen.col] + 5 * overall[unseen.col]) / (seen.sum(axis=1)[unseen.row] + 5)
        return float(unseen.data @ np.log2(predicted / overall[unseen.col]))

    # The vectors have seen the held-out arguments too, which in a small corpus flatters many types.
    most = max(min(nouns.trusted.sum() // 3, np.sqrt(counts.matrix.sum()) / 2), _CANDIDATES[0])
    tried = [_closeness(nouns, classes, seed) for classes in _CANDIDATES if classes <= most]
    gains = np.array([gain(closeness) for closeness in tried])
    return tried[np.argmax(gains >= min(_ENOUGH * gains.max(), gains.max()))]
