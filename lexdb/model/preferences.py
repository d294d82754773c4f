"""The stored model of types and preferences, whichever method made it.

    P(head | verb, slot) = seen(head)
                         + type_mass · Σ P(type | verb, slot) · P(head | type)
                         + scale · prior(head) · exp(slot's vector · head's vector)

Every term belongs to one slot or to one head, so a text needs only the rows of its own words.
"""

from collections.abc import Mapping
from functools import cached_property

import numpy as np
import polars as pl

from lexdb.base.columns import as_matrix, index_in

ANY_VERB, ANY_SLOT = "", "*"
_UNEXPECTED = 0.02  # the weight of types that a slot is not known to take


def rows_for(verbs: pl.Series, slots: pl.Series, known: pl.DataFrame) -> np.ndarray:
    """The row of `known` that speaks for each verb and slot: its own, else the nearest more general one."""
    keys = known["verb"] + "\t" + known["slot"]
    pooled = slots.replace_strict({"subj": "subj", "obj": "obj"}, default=ANY_SLOT)
    anyone = pl.repeat(ANY_VERB, len(verbs), eager=True)
    found = np.full(len(verbs), -1)
    for verb, slot in ((verbs, slots), (verbs, pooled), (anyone, slots), (anyone, anyone + ANY_SLOT)):
        missing = np.flatnonzero(found < 0)
        found[missing] = index_in(verb.gather(missing) + "\t" + slot.gather(missing), keys)
    return found


class Model:
    """Methods take arrays of rows of `slots` and of `fillers`; -1 is a head that the model lacks."""

    def __init__(self, tables: Mapping[str, pl.DataFrame]) -> None:
        self.tables = tables
        self.types = tables["semantic_type"].sort("type_id")
        self.fillers, self.slots = tables["filler"], tables["verb_slot"]
        self._type_share = np.append(0, self.types["share"].to_numpy())
        self._head_types = self._by_head("type_ids")
        self._head_weights = self._by_head("weights")

    def _by_head(self, column: str) -> np.ndarray:
        """With a last row of zeros, for index -1."""
        return np.pad(as_matrix(self.fillers[column]), ((0, 1), (0, 0)))

    def find_heads(self, fillers: pl.Series) -> np.ndarray:
        return index_in(fillers, self.fillers["head"])

    def find_slots(self, verbs: pl.Series, slots: pl.Series) -> tuple[np.ndarray, np.ndarray]:
        """The row for each verb and slot, and whether it is the verb's own and not that of verbs in general."""
        found = rows_for(verbs, slots, self.slots)
        return found, (self.slots["verb"] != ANY_VERB).to_numpy()[found]

    @cached_property
    def slot_types(self) -> np.ndarray:
        """P(type | verb, slot), slots × type numbers."""
        dense = np.zeros((self.slots.height, self._type_share.size), dtype=np.float32)
        np.put_along_axis(dense, as_matrix(self.slots["type_ids"]), as_matrix(self.slots["weights"]), axis=1)
        return dense

    def head_types(self, heads: np.ndarray) -> np.ndarray:
        """P(type | head), heads × type numbers; zeros for a head that the model lacks."""
        dense = np.zeros((heads.size, self._type_share.size))
        np.put_along_axis(dense, self._head_types[heads], self._head_weights[heads], axis=1)
        dense *= self._type_share
        return dense / np.maximum(dense.sum(axis=1, keepdims=True), 1e-300)

    def combined(self, by_slot: np.ndarray, by_head: np.ndarray) -> np.ndarray:
        """P(type | verb, slot, head) from the two halves. A head of which nothing is known leaves it to the slot."""
        evidence = np.where(by_head.any(axis=1, keepdims=True), by_head / np.maximum(self._type_share, 1e-12), 1)
        joint = evidence * (by_slot + _UNEXPECTED * self._type_share)
        return joint / joint.sum(axis=1, keepdims=True)

    def probability(self, slots: np.ndarray, heads: np.ndarray) -> np.ndarray:
        """P(head | verb, slot); NaN for a head that the model lacks."""
        rows = pl.DataFrame({"row": slots, "heads": self.fillers["head"].extend_constant(None, 1).gather(heads)})
        own = self.slots.select("heads", "seen").with_row_index("row").cast({"row": pl.Int64}).explode("heads", "seen")
        seen = rows.join(own, ["row", "heads"], "left", maintain_order="left")["seen"].fill_null(0).to_numpy()
        by_type = (self.slot_types[slots[:, None], self._head_types[heads]] * self._head_weights[heads]).sum(axis=1)
        affinity = (as_matrix(self.slots["vector"])[slots] * self._by_head("vector")[heads]).sum(axis=1, dtype=float)
        prior = np.append(self.fillers["prior"].to_numpy(), np.nan)[heads]
        type_mass, scale = (self.slots[name].to_numpy()[slots] for name in ("type_mass", "scale"))
        return seen + type_mass * by_type + scale * prior * np.exp(affinity)

    def share(self, heads: np.ndarray) -> np.ndarray:
        """P(head): its relative frequency over all slots."""
        return np.append(self.fillers["share"].to_numpy(), np.nan)[heads]

    def fit(self, slots: np.ndarray, heads: np.ndarray) -> np.ndarray:
        return np.log2(self.probability(slots, heads) / self.share(heads))

    def distance(self, types: np.ndarray, heads: np.ndarray) -> np.ndarray:
        """Dendrogram steps from each type to the nearest of its head's own types; infinite if it has none."""
        return self._steps[types[:, None], self._by_head("own_types")[heads]].min(axis=1)

    @cached_property
    def _steps(self) -> np.ndarray:
        """How many levels above the row's type its path meets that of the column's."""
        parent = dict(self.tables["type_node"].select("node", "parent").rows())
        steps = np.full((self._type_share.size,) * 2, np.inf)
        paths = {}
        for leaf in self.types["type_id"]:
            paths[leaf] = [leaf]
            while above := parent[paths[leaf][-1]]:
                paths[leaf].append(above)
        below: dict[int, list[int]] = {}
        for leaf, path in paths.items():
            for node in path:
                below.setdefault(node, []).append(leaf)
        for leaf, path in paths.items():
            for level, node in reversed(list(enumerate(path))):
                steps[leaf, below[node]] = level
        return steps
