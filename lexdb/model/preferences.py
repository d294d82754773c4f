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
from scipy import sparse

from lexdb.base.columns import as_matrix, index_in
from lexdb.model.ontology import ONTOLOGY, Tree

ANY_VERB, ANY_SLOT = "", "*"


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


def by_type(rows: pl.DataFrame, tree: Tree) -> sparse.csr_array:
    """The rows' `type_ids` and `weights` as rows × nodes, with a last row of zeros for index -1."""
    cells = rows.select("type_ids", "weights").with_row_index().explode("type_ids", "weights").drop_nulls()
    places = cells["index"].to_numpy(), tree.nodes(cells["type_ids"].to_numpy())
    return sparse.csr_array((cells["weights"].to_numpy().astype(np.float32), places), (rows.height + 1, len(tree)))


class Model:
    """Methods take arrays of rows of `slots`, `fillers` and `terms`; -1 is a head that the model lacks.

    A type is a node of `tree`, which holds the ontology, or only its root, and the corpus's own types.
    """

    def __init__(self, tables: Mapping[str, pl.DataFrame]) -> None:
        self.tables = tables
        self.tree = Tree(tables["semantic_type"].sort(pl.col("origin") != "ontology", "type_id"))
        self.fillers, self.slots, self.terms = tables["filler"], tables["verb_slot"], tables["term"]
        self.type_shares = self.tree.table["share"].to_numpy().astype(np.float32)
        self.induced = (self.tree.table["origin"] != "ontology").to_numpy()
        self.has_node = self.tree.nodes(ONTOLOGY.ids) >= 0
        self._head_types, self._slot_types = by_type(self.fillers, self.tree), by_type(self.slots, self.tree)
        self._term_nodes = by_type(self.terms, ONTOLOGY)
        above = ONTOLOGY.nodes(self.tree.ids[np.where(self.induced, self.tree.parents, np.arange(len(self.tree)))])
        self._to_ontology = sparse.csr_array(np.eye(len(ONTOLOGY), dtype=np.float32)[above])

    def _by_head(self, column: str) -> np.ndarray:
        """With a last row of zeros, for index -1."""
        return np.pad(as_matrix(self.fillers[column]), ((0, 1), (0, 0)))

    def find_heads(self, fillers: pl.Series) -> np.ndarray:
        return index_in(fillers, self.fillers["head"])

    def find_slots(self, verbs: pl.Series, slots: pl.Series) -> tuple[np.ndarray, np.ndarray]:
        """The row for each verb and slot, and whether it is the verb's own and not that of verbs in general."""
        found = rows_for(verbs, slots, self.slots)
        return found, (self.slots["verb"] != ANY_VERB).to_numpy()[found]

    def slot_types(self, slots: np.ndarray) -> np.ndarray:
        """P(type | verb, slot), slots × types."""
        return self._slot_types[slots].toarray()

    def head_types(self, heads: np.ndarray) -> np.ndarray:
        """P(type | head), heads × types; zeros for a head that the model lacks."""
        dense = self._head_types[heads].toarray() * self.type_shares
        return dense / np.maximum(dense.sum(axis=1, keepdims=True), 1e-30)

    def term_nodes(self, terms: np.ndarray) -> np.ndarray:
        """What the corpus says of each term, over the nodes of the ontology."""
        return self._term_nodes[terms].toarray()

    def to_ontology(self, by_types: np.ndarray) -> np.ndarray:
        """Probabilities of types as those of the ontology's nodes."""
        return np.ascontiguousarray(by_types @ self._to_ontology)

    def likeliest(self, by_slot: np.ndarray) -> np.ndarray:
        """The type that a slot expects. The root, which says nothing, is passed over."""
        return by_slot[:, 1:].argmax(axis=1) + 1

    def probability(self, slots: np.ndarray, heads: np.ndarray) -> np.ndarray:
        """P(head | verb, slot); NaN for a head that the model lacks."""
        rows = pl.DataFrame({"row": slots, "heads": self.fillers["head"].extend_constant(None, 1).gather(heads)})
        own = self.slots.select("heads", "seen").with_row_index("row").cast({"row": pl.Int64}).explode("heads", "seen")
        seen = rows.join(own, ["row", "heads"], "left", maintain_order="left")["seen"].fill_null(0).to_numpy()
        typed = self._slot_types[slots].multiply(self._head_types[heads]).sum(axis=1)
        affinity = (as_matrix(self.slots["vector"])[slots] * self._by_head("vector")[heads]).sum(axis=1, dtype=float)
        prior = np.append(self.fillers["prior"].to_numpy(), np.nan)[heads]
        type_mass, scale = (self.slots[name].to_numpy()[slots] for name in ("type_mass", "scale"))
        return seen + type_mass * typed + scale * prior * np.exp(affinity)

    def share(self, heads: np.ndarray) -> np.ndarray:
        """P(head): its relative frequency over all slots."""
        return np.append(self.fillers["share"].to_numpy(), np.nan)[heads]

    def fit(self, slots: np.ndarray, heads: np.ndarray) -> np.ndarray:
        return np.log2(self.probability(slots, heads) / self.share(heads))

    def distance(self, types: np.ndarray, heads: np.ndarray) -> np.ndarray:
        """Dendrogram steps from each type to the nearest of its head's own types; infinite if it has none."""
        return self._steps[types[:, None], self.tree.nodes(self._by_head("own_types")[heads])].min(axis=1)

    @cached_property
    def _steps(self) -> np.ndarray:
        """How many levels above the row's type its path meets that of the column's."""
        nodes, leaves = self.tables["type_node"], self.tables["type_node"].drop_nulls("type_id")
        parent, paths = dict(nodes.select("node", "parent").rows()), {}
        steps = np.full((len(self.tree) + 1,) * 2, np.inf)
        for leaf, node in zip(self.tree.nodes(leaves["type_id"].to_numpy()), leaves["node"], strict=True):
            paths[leaf] = [node]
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
