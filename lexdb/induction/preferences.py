"""Estimates P(head | verb, slot) in the form that `lexdb.model.preferences` reads.

A slot's own counts are discounted, and what they give up is shared between the slot's types and an
extrapolation from its fillers' vectors, so that a noun can fit a verb that it was never seen with.
"""

import numpy as np
import polars as pl
from scipy import sparse

from lexdb.base.columns import as_lists
from lexdb.clustering.extrapolation import slot_vectors
from lexdb.clustering.vectors import shares
from lexdb.induction.matrices import row_lists, strongest
from lexdb.induction.nouns import Nouns
from lexdb.induction.slot_counts import SlotCounts
from lexdb.model.bundle import bundled_slot_types
from lexdb.model.ontology import ONTOLOGY, Tree
from lexdb.model.preferences import ANY_SLOT, ANY_VERB

_DISCOUNT, _STRENGTH = 0.95, 5  # of a Pitman-Yor process
_OWN_SHARE = 0.75  # the most that a slot's own counts decide: new text is never quite like the corpus
_TYPES_SHARE = 0.2  # of the rest
_TYPES_KEPT, _LEAST_TYPE = 24, 0.005
_SLOTS_AT_ONCE = 2000
_STEP = 64  # vectors are rounded to 1/64, so that an exported lexicon is small


def preference_tables(
    counts: SlotCounts,
    nouns: Nouns,
    frequency: np.ndarray,
    in_slots: sparse.csr_array,
    tree: Tree,
    seed: int,
    lent: float,
) -> tuple[np.ndarray, np.ndarray, pl.DataFrame, sparse.csr_array]:
    """Each head's prior and vector, the table of slots, and P(type | slot), from the types of heads and of slots."""
    membership = (frequency / frequency.sum(axis=1, keepdims=True)).astype(np.float32, copy=False)
    # Rows for a slot of any verb, and for any slot at all, serve verbs that the corpus lacks.
    generic = counts.pooled(counts.matrix.power(0.7))
    matrix = sparse.vstack([counts.matrix, generic, sparse.csr_array(generic.sum(axis=0)[None])], format="csr")
    kinds = [*counts.slots["slot"].unique().sort(), ANY_SLOT]
    slots = pl.concat([counts.slots, pl.DataFrame({"verb": ANY_VERB, "slot": kinds})])

    weights = counts.matrix.sqrt()
    prior = weights.sum(axis=0, dtype=float) / weights.sum(dtype=float)
    groups, group_vectors = _groups(nouns, membership)
    vectors = group_vectors[groups]
    lemmas = counts.slots["verb"].str.replace("_.*", "").rank("dense").to_numpy() - 1
    learned = slot_vectors(weights, vectors, lemmas, counts.kinds, seed)
    by_kind = counts.pooled(learned) / np.bincount(counts.kinds)[:, None].astype(np.float32)
    learned = _rounded(np.vstack([learned, by_kind, np.zeros_like(learned[:1])]))

    seen = matrix.copy()
    seen.data = np.maximum(seen.data - _DISCOUNT, seen.data * (1 - _DISCOUNT))
    seen = sparse.csr_array(sparse.diags_array(_OWN_SHARE / (matrix.sum(axis=1) + _STRENGTH)) @ seen)
    rest = 1 - seen.sum(axis=1)
    pooled = counts.pooled(in_slots)
    own = sparse.vstack([in_slots, pooled, sparse.csr_array(pooled.sum(axis=0)[None])], "csr", np.float32)
    by_type = sparse.csr_array((prior, (groups, np.arange(groups.size))), (len(group_vectors), groups.size), np.float32)
    by_type, present = by_type @ membership, frequency.sum(axis=0)[: len(ONTOLOGY)] > 0
    normalisers, parts = [], []
    for rows in (slice(start, start + _SLOTS_AT_ONCE) for start in range(0, slots.height, _SLOTS_AT_ONCE)):
        # Each type's part in the sum of prior · exp(u · vector) over all heads.
        sums = np.exp(scores := learned[rows] @ group_vectors.T, out=scores) @ by_type
        normalisers.append(sums.sum(axis=1))
        mixed = _STRENGTH * sums / sums.sum(axis=1, keepdims=True) + own[rows]
        if lent:
            mixed[:, : len(ONTOLOGY)] += lent * bundled_slot_types(*slots[rows]) * present
        parts.append(strongest(mixed, _TYPES_KEPT, _LEAST_TYPE))
    normaliser, expected = np.concatenate(normalisers), shares(sparse.vstack(parts, "csr"))
    types, type_weights = row_lists(expected, pl.Series(tree.ids))
    heads, masses = row_lists(seen, nouns.heads)
    return (
        prior,
        vectors,
        slots.with_columns(
            type_ids=types,
            weights=type_weights,
            heads=heads,
            seen=masses,
            type_mass=_TYPES_SHARE * rest,
            vector=as_lists(learned),
            scale=(1 - _TYPES_SHARE) * rest / normaliser,
            boosted=0,
            count=np.pad(counts.matrix.sum(axis=1), (0, len(kinds))).astype(int),
        ),
        expected,
    )


def _rounded(vectors: np.ndarray) -> np.ndarray:
    return (np.round(vectors * _STEP) / _STEP).astype(np.float32, copy=False)


def _groups(nouns: Nouns, membership: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Which vector each head uses, and the vectors. A rare head's own is noise; it takes its type's mean."""
    own = nouns.trusted
    centred = 2 * (nouns.vectors - nouns.vectors[own].mean(axis=0))
    means = membership.T @ centred / membership.sum(axis=0).clip(1e-9)[:, None]
    groups = np.where(own, own.cumsum() - 1, own.sum() + membership.argmax(axis=1))
    return groups, _rounded(np.vstack([centred[own], means]))
