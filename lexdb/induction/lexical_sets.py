"""Lexical sets: the few words that define a use, where no type does. "Break {law, rule}", but "eat [Food]"."""

import numpy as np
import polars as pl

from lexdb.base.columns import as_matrix, index_in
from lexdb.clustering.vectors import unit_rows
from lexdb.induction.samples import Sample
from lexdb.model import encoder
from lexdb.model.ontology import ONTOLOGY, ROOT

_LIFT, _LIFT_ALONE = 10, 4  # how many times commoner a word is here than among its node's; and than among all
_MOST_OF_NODE = 0.5
_LEAST_USES, _LEAST_OF_PATTERN = 3, 0.3  # of a member; the second beside what a pattern needs
_LEAST_IN_SET, _MOST_WORDS, _ALIKE = 6, 6, 0.4
_MOST_FILLERS = 15_000


class Lexis:
    """The commoner fillers, with their shares, and vectors from both their company and the encoder."""

    def __init__(self, fillers: pl.DataFrame, sample: Sample) -> None:
        fillers = fillers.sort(-pl.col("count").cast(pl.Int64), "head").head(_MOST_FILLERS)
        terms = index_in(fillers["head"], sample.terms["term"])
        meanings = sample.features[terms, : encoder.WIDTH]
        meanings = unit_rows(meanings - meanings.mean(axis=0)) * (terms >= 0)[:, None]
        self.heads = fillers["head"]
        self.vectors = unit_rows(np.hstack([unit_rows(as_matrix(fillers["vector"])), meanings]))
        self._shares = fillers.select("share", filler="head").with_row_index("row")

    def sets(self, rows: pl.DataFrame, rates: np.ndarray) -> pl.DataFrame:
        """`verb`, `view` and `words`, commonest first, from a `cut` of those slots."""
        count, group = pl.col("count"), ["verb", "view"]
        nodes = pl.DataFrame({"node": ONTOLOGY.ids, "rate": rates @ ONTOLOGY.under})
        words = rows.group_by(*group, "least", "node", "filler").agg(count.sum()).join(nodes, "node")
        alone = pl.col("node") == ROOT
        words = words.with_columns(
            of_node=pl.when(alone).then(count.sum().over(group)).otherwise(count.sum().over(*group, "node"))
        )
        words = (
            words.sort("count", "node").group_by(*group, "least", "filler").agg(pl.exclude("count").last(), count.sum())
        )
        words = words.filter(count >= pl.max_horizontal(_LEAST_USES, _LEAST_OF_PATTERN * pl.col("least")))
        words = words.filter(~pl.col("filler").str.starts_with("<")).join(self._shares, "filler")
        lift = count / pl.col("of_node") / (pl.col("share") / pl.col("rate"))
        words = words.filter(
            pl.when(alone)
            .then(lift >= _LIFT_ALONE)
            .otherwise((lift >= _LIFT) | (count > _MOST_OF_NODE * pl.col("of_node")))
        )
        words = words.filter(count.sum().over(group) >= _LEAST_IN_SET).sort(-count.cast(pl.Int64), "filler")
        found = []
        for verb, view, least, fillers, places, counts in (
            words.group_by(*group, "least").agg("filler", "row", "count").rows()
        ):
            for members in _alike(self.vectors[places]):
                if sum(counts[n] for n in members) >= max(least, _LEAST_IN_SET):
                    found.append((verb, view, [fillers[n] for n in members]))
        return pl.DataFrame(found, {"verb": pl.String, "view": pl.String, "words": pl.List(pl.String)}, orient="row")

    def of(self, fillers: pl.Series) -> np.ndarray:
        return index_in(fillers, self.heads)


def _alike(vectors: np.ndarray) -> list[list[int]]:
    """Each word in turn joins the set that it is most like, or starts one."""
    cosines, sets = vectors @ vectors.T, [[0]]
    for word in range(1, len(vectors)):
        likeness, best = max((cosines[word, own].mean(), -n) for n, own in enumerate(sets))
        if likeness < _ALIKE:
            sets.append([word])
        elif len(sets[-best]) < _MOST_WORDS:
            sets[-best].append(word)
    return sets
