"""Groups each verb's patterns into a few senses, by Ward's method. An idiom is a sense of its own."""

import numpy as np
import polars as pl

from lexdb.base.columns import index_in
from lexdb.clustering.vectors import unit_rows
from lexdb.induction.matrices import to_matrix
from lexdb.induction.samples import Sample
from lexdb.model.ontology import Tree

_MOST_SENSES = 7
_LEAST_COST = 0.045  # of joining two senses, whose weights are their shares of the verb
_DOUBT = 3  # uses' worth of the verb's mean, in the encoder's view of a pattern


def senses(
    patterns: pl.DataFrame, present: pl.DataFrame, cells: pl.DataFrame, read: pl.DataFrame, sample: Sample, tree: Tree
) -> pl.Series:
    """The sense of each pattern, from 1 for its verb's commonest, from the tables of `PatternCounts`."""
    numbers, sums = patterns["number"], np.zeros((patterns.height, sample.verbs.shape[1]), np.float32)
    place = index_in(read["number"], numbers)
    np.add.at(sums, place, unit_rows(sample.verbs[read["row"].to_numpy()].astype(np.float32)))
    sizes = np.bincount(place, minlength=patterns.height)[:, None]
    # A pattern's slots, and the upper types of its subject and object.
    lower, upper = (tree.under * (tree.depths >= 1) * (tree.depths <= 3)).nonzero()
    paths = pl.DataFrame({"type_id": tree.ids[lower], "above": tree.ids[upper]})
    typed = cells.filter(pl.col("filler").is_not_null(), pl.col("slot").is_in(["subj", "obj"])).join(
        paths.cast({"type_id": pl.Int32}), "type_id"
    )
    typed = typed.select("number", pl.col("count") * 0.35, feature=pl.format("{}/{}", "slot", "above"))
    features = pl.concat(
        [present.filter(~pl.col("adjunct")).select("number", "count", feature="slot"), typed], how="vertical_relaxed"
    )
    features = features.group_by("feature", word=pl.col("number").cast(pl.String)).agg(pl.col("count").sum())
    slots = to_matrix(features, numbers.cast(pl.String)).matrix.tocsr()

    found, counts, idiom = (
        np.zeros(patterns.height, np.int32),
        patterns["count"].to_numpy(),
        patterns["idiom"].to_numpy(),
    )
    for own in patterns.with_row_index("row").group_by("verb").agg("row")["row"]:
        rows = own.to_numpy()
        labels, free = np.arange(rows.size), ~idiom[rows]
        if (plain := rows[free]).size > 1:
            mean = sums[plain].sum(axis=0) / max(sizes[plain].sum(), 1)
            meaning = 2 * (sums[plain] - sizes[plain] * mean) / (sizes[plain] + _DOUBT)
            products = (slots[plain] @ slots[plain].T).toarray() / np.outer(counts[plain], counts[plain].astype(float))
            labels[free] = labels[free][_ward(products + meaning @ meaning.T, counts[plain] / counts[plain].sum())]
        totals = np.bincount(labels, counts[rows], rows.size)
        found[rows] = np.argsort(np.argsort(-totals, kind="stable"))[labels] + 1
    return pl.Series("sense", found)


def _ward(products: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """A label for each weighted point, given the points' inner products."""
    members = np.eye(weights.size, dtype=bool)
    while len(members) > 1:
        mass = members @ weights
        centres = members * weights / mass[:, None]
        inner = centres @ products @ centres.T
        costs = (
            (inner.diagonal() + inner.diagonal()[:, None] - 2 * inner) * np.outer(mass, mass) / (mass + mass[:, None])
        )
        np.fill_diagonal(costs, np.inf)
        first, second = np.unravel_index(costs.argmin(), costs.shape)
        if len(members) <= _MOST_SENSES and costs[first, second] > _LEAST_COST:
            break
        members[first] |= members[second]
        members = np.delete(members, second, axis=0)
    return members.argmax(axis=1)[members.argmax(axis=0)]
