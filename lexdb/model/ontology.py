"""The bundled ontology: the types that are the same in every corpus. data/ontology.tsv is the whole of it.

>>> [ONTOLOGY.names[node] for node in ONTOLOGY.path(ONTOLOGY.node("Bank"))]
['Anything', 'Agent', 'Human Group', 'Organisation', 'Company', 'Bank']
"""

from importlib.resources import files

import numpy as np
import polars as pl

ROOT = 1000  # the id of Anything; those below it are left to the types of Liakata & Pulman's method
DATA = files("lexdb.model") / "data"


class Tree:
    """Types as nodes numbered from 0, the root. `table` has `type_id`, `name` and `parent`, parents first."""

    def __init__(self, table: pl.DataFrame) -> None:
        self.table = table
        self.ids, self.names = table["type_id"].to_numpy(), table["name"].to_list()
        self._nodes = {type_id: node for node, type_id in enumerate(self.ids.tolist())}
        self.parents = np.array([self._nodes.get(parent, -1) for parent in table["parent"]])
        # under[a, b]: a is b or lies below it. So P(a) @ under is the probability that b is true.
        self.under = np.eye(table.height, dtype=np.float32)
        for node, parent in enumerate(self.parents[1:], 1):
            self.under[node] += self.under[parent]
        self.depths = self.under.sum(axis=1).astype(int) - 1

    def __len__(self) -> int:
        return self.ids.size

    def node(self, name: str) -> int:
        return self.names.index(name)

    def nodes(self, ids: np.ndarray) -> np.ndarray:
        """The node of each id; -1 for one that the tree lacks."""
        order = self.ids.argsort()
        found = order[self.ids[order].searchsorted(ids).clip(0, len(self) - 1)]
        return np.where(self.ids[found] == ids, found, -1)

    def path(self, node: int) -> list[int]:
        """From the root down."""
        return np.flatnonzero(self.under[node]).tolist()

    def below(self, *names: str) -> np.ndarray:
        """For every node, whether it is one of these or under one."""
        return self.under[:, [self.node(name) for name in names]].sum(axis=1) > 0


def _read() -> Tree:
    table = pl.read_csv((DATA / "ontology.tsv").read_bytes(), separator="\t", quote_char=None, comment_prefix="#")
    parent = pl.col("parent").replace_strict(table["name"], table["id"], default=None)
    anchors = pl.col("anchors").fill_null("").str.extract_all(r"\d{8}")
    return Tree(table.select("name", "gloss", type_id="id", parent=parent, wordnet=anchors))


ONTOLOGY = _read()


def ontology_rows() -> pl.DataFrame:
    """The ontology as the first rows of a run's table of types, with nothing counted yet."""
    nothing = pl.lit([], pl.List(pl.String))
    return ONTOLOGY.table.with_columns(
        label="name", origin=pl.lit("ontology"), renamed=False, share=0.0, count=0, members=nothing
    )


def no_evidence() -> dict[str, pl.DataFrame]:
    """The tables that a run leaves empty if it has only the root of the ontology."""
    numbers = {"weights": pl.List(pl.Float32)}
    return {
        "term": pl.DataFrame(
            schema={"term": pl.String, "say": pl.Float32, "subtype": pl.Int32, "type_ids": pl.List(pl.Int32), **numbers}
        ),
        "lesson": pl.DataFrame(schema={"type_id": pl.Int32, "shift": pl.Float32, "trust": pl.Float32, **numbers}),
        "alternation": pl.DataFrame(schema={"verb": pl.String}),
    }
