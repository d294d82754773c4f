"""The level of the type tree that a slot's fillers support, by description length (after Li & Abe 1998).

A chosen node stands for all below it that no other chosen node does, and expects those types as often as the corpus
has them. Nodes are added while one saves more bits on the fillers than it costs to name. A node is passed over if one
child has nearly all of its fillers, and so says the same more exactly.
"""

from collections.abc import Callable

import numpy as np
import polars as pl
from scipy.special import rel_entr

from lexdb.model.ontology import ONTOLOGY, Tree

_MOST_NODES, _ENOUGH = 14, 400  # fillers are not independent, so no group counts as more than enough
_NEARLY_ALL = 0.8
_REMAINDER, _HALF, _LEAST_REMAINDER = 0.07, 0.5, 4  # shares of a slot, and fillers
_MOST_SHOWN, _LEAST_SHOWN, _COVERED, _NARROWS = 2, 0.15, 0.66, 1.5
_GROUPS_AT_ONCE = 5000
_VAGUE = np.arange(len(ONTOLOGY)) == ONTOLOGY.node("Abstraction")  # it tells a reader nothing


def cut(rows: pl.DataFrame, tree: Tree, rates: np.ndarray) -> pl.DataFrame:
    """The rows (`group`, `type_id`, `count`, `least`) with `node`: the type that stands for theirs.

    A node needs the `least` fillers of its group.
    """
    return _with_nodes(rows, tree, lambda counts, least: _chosen(counts, least, tree, rates))


def summary(rows: pl.DataFrame, tree: Tree, rates: np.ndarray) -> pl.DataFrame:
    """The same for a slot that is only described: a few nodes, none above another, that cover most fillers; or none."""
    return _with_nodes(rows.with_columns(least=0), tree, lambda counts, _: _covering(counts, tree, rates))


def _with_nodes(rows: pl.DataFrame, tree: Tree, choose: Callable[[np.ndarray, np.ndarray], np.ndarray]) -> pl.DataFrame:
    rows = rows.with_columns(place=pl.col("group").rank("dense") - 1, node=tree.nodes(rows["type_id"].to_numpy()))
    found = [rows.clear()]
    for part in rows.with_columns(part=pl.col("place") // _GROUPS_AT_ONCE).partition_by("part", include_key=False):
        place, node = part["place"].to_numpy() % _GROUPS_AT_ONCE, part["node"].to_numpy()
        counts, least = np.zeros((len(tree), place.max() + 1), np.float32), np.zeros(place.max() + 1)
        np.add.at(counts, (node, place), part["count"].to_numpy())
        least[place] = part["least"].to_numpy()
        found.append(part.with_columns(node=tree.ids[_owners(choose(counts, least), tree)[node, place]]))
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


def _greatest_child(amounts: np.ndarray, tree: Tree) -> np.ndarray:
    greatest = np.zeros_like(amounts)
    for node in range(1, len(tree)):
        np.maximum(greatest[tree.parents[node]], amounts[node], out=greatest[tree.parents[node]])
    return greatest


def _chosen(counts: np.ndarray, least: np.ndarray, tree: Tree, rates: np.ndarray) -> np.ndarray:
    """Nodes × groups, as are the counts."""
    chosen, active = np.zeros(counts.shape, bool), np.arange(counts.shape[1])
    total = counts.sum(axis=0)
    worth, cost = _ENOUGH / (total + _ENOUGH), np.log(len(tree)) / 2 + np.log(np.minimum(total, _ENOUGH)) / 2
    for _ in range(_MOST_NODES):
        own, columns = chosen[:, active], np.arange(active.size)
        owners, seen = _owners(own, tree), _unclaimed(counts[:, active], own, tree)
        mass = _unclaimed(np.repeat(rates[:, None] + 1e-6, active.size, axis=1).astype(np.float32), own, tree)
        whole = seen[owners, columns]
        expected = whole * (mass / mass[owners, columns]).clip(None, 1 - 1e-6)
        saved = rel_entr(seen, expected) + rel_entr((whole - seen).clip(0), whole - expected)
        child = _greatest_child(seen * ~own, tree)
        exact = (child < _NEARLY_ALL * seen) | (child < np.maximum(least[active], _LEAST_REMAINDER))
        saved = np.where(~own & exact & (seen > expected) & (seen >= least[active]), saved, 0)
        saved[0] = 0
        best = saved.argmax(axis=0)
        pays = saved[best, columns] * worth[active] > cost[active]
        active = active[pays]
        chosen[best[pays], active] = True
    # Where the verb does care, any large remainder is named too.
    needed = np.maximum(np.where(chosen.any(axis=0), _REMAINDER, _HALF) * total, np.maximum(least, _LEAST_REMAINDER))
    left = counts * (tree.depths[_owners(chosen, tree)] <= 1)
    for depth in (3, 2, 1):
        seen = _unclaimed(left, chosen, tree)
        chosen |= (tree.depths == depth)[:, None] & (seen >= needed * (1 + (depth == 1)))
    for node in np.flatnonzero(chosen.any(axis=1))[::-1]:  # one may have lost its fillers to nodes below it
        below = np.flatnonzero(tree.under[:, node])
        claimed = tree.under[np.ix_(below, below[1:])] @ chosen[below[1:]] > 0
        chosen[node] &= (counts[below] * ~claimed).sum(axis=0) >= least
    return chosen


def _covering(counts: np.ndarray, tree: Tree, rates: np.ndarray) -> np.ndarray:
    """Nodes are taken by the bits that they save, less their cost. Few fillers buy only the upper nodes."""
    seen, mass, total = tree.under.T @ counts, rates @ tree.under + 1e-6, counts.sum(axis=0)
    shares, columns = seen / (total - counts[0]).clip(1), np.arange(total.size)  # those of no known type don't count
    price = tree.depths[:, None].clip(2) - 2
    worth = shares * np.sqrt(-np.log(mass.clip(None, 1)))[:, None]
    free = (shares >= _LEAST_SHOWN) & (seen > 2 * price) & ((tree.depths > 0) & ~_VAGUE)[:, None]
    related, chosen = (tree.under + tree.under.T) > 0, np.zeros(counts.shape, bool)
    for _ in range(_MOST_SHOWN):
        best = (worth * free).argmax(axis=0)
        wanted = free[best, columns] & ((shares * chosen).sum(axis=0) < _NEARLY_ALL)
        chosen[best[wanted], columns[wanted]] = True
        free &= ~related[:, best] & (seen > 2)
    return chosen & ((shares * chosen).sum(axis=0) >= np.maximum(_COVERED, (_NARROWS * mass @ chosen).clip(None, 0.9)))
