"""What edits make of a model's decisions. The model itself stays as built."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import polars as pl

from lexdb.model.decision import Decision
from lexdb.model.edited_types import path_in
from lexdb.model.listed import find_terms
from lexdb.model.ontology import ROOT, Tree
from lexdb.model.preferences import Model


class Corrections:
    """`listed` has the type of each of the arguments that is a listed term."""

    def __init__(self, model: Model, arguments: pl.DataFrame) -> None:
        self._model, self._types, terms = model, model.tables["shown_type"], model.tables["listed_term"]
        self._parents = dict(self._types.select("type_id", "parent").iter_rows())
        self._names = dict(self._types.select("type_id", "name").iter_rows())
        self._ids = pl.Series(model.tree.ids, dtype=pl.Int32).replace(dict(model.tables["merged_type"].iter_rows()))
        found = find_terms(arguments, terms)
        self.listed = found.replace_strict(terms["term"], terms["type_id"], default=None, return_dtype=pl.Int32)

    def overruled(self, decision: Decision) -> Decision:
        """A listed term is certainly of the nearest type above its own that the model has."""
        rows, built = self.listed.is_not_null().to_numpy(), set(self._model.tree.ids.tolist())
        above = [next(n for n in path_in(self._parents, own) if n in built) for own in self.listed.drop_nulls()]
        types = decision.types.copy()
        types[rows] = self._model.tree.nodes(np.array(above, dtype=int))
        nodes = decision.nodes + np.float32(1e-6) * rows[:, None]
        return replace(decision, types=types, nodes=nodes, confidence=np.where(rows, 1, decision.confidence))

    def ids(self, nodes: np.ndarray) -> pl.Series:
        """The types that these nodes of the model's tree now are."""
        return self._ids.gather(nodes)

    def names(self, ids: pl.Series) -> pl.Series:
        return ids.replace_strict({n: self._names[n] for n in ids.unique()}, return_dtype=pl.String)

    def paths(self, ids: pl.Series) -> pl.Series:
        """The names from the root down to each."""
        distinct = ids.unique().sort()
        paths = [[self._names[n] for n in reversed(path_in(self._parents, own))] for own in distinct]
        return pl.Series(paths, dtype=pl.List(pl.String)).gather(distinct.search_sorted(ids))

    def tree(self, ids: Iterable[int]) -> Tree:
        """Of only these types, and those above them."""
        wanted = dict.fromkeys(n for own in (ROOT, *ids) for n in reversed(path_in(self._parents, own)))
        order = pl.DataFrame({"type_id": list(wanted)}).cast({"type_id": self._types.schema["type_id"]})
        return Tree(order.join(self._types, "type_id", maintain_order="left"))
