"""The level of the type tree that a slot's fillers support, by description length (after Li & Abe 1998).

A chosen node stands for all below it that no other chosen node does, and expects those types as often as the corpus
has them. Nodes are added while one saves more bits on the fillers than it costs to name.
"""

import numpy as np
import polars as pl
from scipy.special import rel_entr

from lexdb.model.ontology import Tree

_MOST_NODES = 14
_GROUPS_AT_ONCE = 10_000


def cut(rows: pl.DataFrame, tree: Tree, rates: np.ndarray, enough: int) -> pl.DataFrame:
    """The rows (`group`, `type_id`, `len`, `least`) with `node`: the type that stands for theirs.

    A node needs the `least` fillers of its group. Fillers are not independent, so no group counts as over `enough`.
    """
    rows = rows.with_columns(place=pl.col("group").rank("dense") - 1, node=tree.nodes(rows["type_id"].to_numpy()))
    found = [rows.clear()]
    for part in rows.with_columns(part=pl.col("place") // _GROUPS_AT_ONCE).partition_by("part", include_key=False):
        place, node = part["place"].to_numpy() % _GROUPS_AT_ONCE, part["node"].to_numpy()
        counts, least = np.zeros((len(tree), place.max() + 1), np.float32), np.zeros(place.max() + 1)
        np.add.at(counts, (node, place), part["len"].to_numpy())
        least[place] = part["least"].to_numpy()
        owners = _owners(_chosen(counts, least, tree, rates, enough), tree)
        found.append(part.with_columns(node=tree.ids[owners[node, place]]))
    return pl.concat(found, how="vertical_relaxed").drop("place")


def _owners(chosen: np.ndarray, tree: Tree) -> np.ndarray:
    owners = np.zeros(chosen.shape, np.intp)
    for node in range(1, len(tree)):
        owners[node] = np.where(chosen[node], node, owners[tree.parents[node]])
    return owners


def _unclaimed(amounts: np.ndarray, chosen: np.ndarray, tree: Tree) -> np.ndarray:
    """What lies at or under each node, apart from what chosen nodes below it stand for."""
    amounts = amounts.copy()
    for node in range(len(tree) - 1, 0, -1):
        amounts[tree.parents[node]] += amounts[node] * ~chosen[node]
    return amounts


def _chosen(counts: np.ndarray, least: np.ndarray, tree: Tree, rates: np.ndarray, enough: int) -> np.ndarray:
    """Nodes × groups, as are the counts."""
    chosen, active = np.zeros(counts.shape, bool), np.arange(counts.shape[1])
    total = counts.sum(axis=0)
    worth, cost = enough / (total + enough), np.log(len(tree)) / 2 + np.log(np.minimum(total, enough)) / 2
    for _ in range(_MOST_NODES):
        own, columns = chosen[:, active], np.arange(active.size)
        owners, seen = _owners(own, tree), _unclaimed(counts[:, active], own, tree)
        mass = _unclaimed(np.repeat(rates[:, None] + 1e-6, active.size, axis=1).astype(np.float32), own, tree)
        whole = seen[owners, columns]
        expected = whole * (mass / mass[owners, columns]).clip(None, 1 - 1e-6)
        saved = rel_entr(seen, expected) + rel_entr((whole - seen).clip(0), whole - expected)
        saved = np.where(~own & (seen > expected) & (seen >= least[active]), saved, 0)
        saved[0] = 0
        best = saved.argmax(axis=0)
        pays = saved[best, columns] * worth[active] > cost[active]
        active = active[pays]
        chosen[best[pays], active] = True
    for node in np.flatnonzero(chosen.any(axis=1))[::-1]:  # one may have lost its fillers to nodes below it
        chosen[node] &= _left(counts, chosen, tree, node) >= least
    return chosen


def _left(counts: np.ndarray, chosen: np.ndarray, tree: Tree, node: int) -> np.ndarray:
    below = np.flatnonzero(tree.under[:, node])
    claimed = tree.under[np.ix_(below, below[1:])] @ chosen[below[1:]] > 0
    return (counts[below] * ~claimed).sum(axis=0)
