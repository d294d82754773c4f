"""Groups each verb's patterns into a few senses, by Ward's method.

Two patterns are alike if they have the same shape, if like nouns fill their slots, and if the encoder sees their verb
alike. A fixed idiom whose meaning stands apart is a sense of its own.
"""

import numpy as np
import polars as pl
from scipy import sparse

from lexdb.base.columns import index_in
from lexdb.clustering.vectors import unit_rows
from lexdb.induction.lexical_sets import Lexis

_MOST_SENSES = 8
_LEAST_COST = 0.04  # of joining two senses, whose weights are the roots of their shares of the verb
_DOUBT = 3  # uses' worth of the verb's mean, in each view of a pattern
_SHAPE, _OBJECT, _SUBJECT, _ENCODER = 0.5, 1.0, 0.3, 1.0


def senses(
    patterns: pl.DataFrame, fillers: pl.DataFrame, read: pl.DataFrame, vectors: np.ndarray, lexis: Lexis
) -> pl.Series:
    """The sense of each pattern, from 1 for its verb's commonest, from the tables of `PatternCounts`."""
    parts = pl.col("keys").list.first().str.split_exact("/", 3).struct
    phrase = pl.coalesce(parts[1].replace("", None), parts[2].str.extract("^(pp:.*)"))
    objects = parts[0].replace("=", None).fill_null(pl.when(parts[2] == "obj").then(pl.lit("1")).otherwise(pl.lit("0")))
    shapes = (
        patterns.select(objects=objects, phrase=phrase.fill_null("").replace("QUOTATION", "that-CLAUSE"))
        .select(pl.all().rank("dense"))
        .to_numpy()
    )

    def summed(
        numbers: pl.Series, weights: np.ndarray, rows: np.ndarray, matrix: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        cells = sparse.csr_array(
            (weights, (index_in(numbers, patterns["number"]), np.arange(rows.size))),
            (patterns.height, rows.size),
            np.float32,
        )
        return cells @ unit_rows(matrix[rows].astype(np.float32)), cells.sum(axis=1)[:, None]

    fillers = fillers.with_columns(row=lexis.of(fillers["filler"])).filter(pl.col("row") >= 0)
    keyed = patterns.select(
        "number", main=pl.when(objects != "0").then(pl.lit("obj")).otherwise(parts[2].replace("", "subj"))
    )
    fillers = fillers.join(keyed, "number")
    views = [(_ENCODER, *summed(read["number"], np.ones(read.height), read["row"].to_numpy(), vectors))]
    for weight, slot in ((_OBJECT, pl.col("main")), (_SUBJECT, pl.lit("subj"))):
        own = fillers.filter(pl.col("slot") == slot)
        views.append((weight, *summed(own["number"], own["count"].to_numpy(), own["row"].to_numpy(), lexis.vectors)))

    found, counts, apart = (
        np.zeros(patterns.height, np.int32),
        patterns["count"].to_numpy(),
        patterns["apart"].to_numpy(),
    )
    for places in patterns.with_row_index("row").group_by("verb").agg("row")["row"]:
        rows = places.to_numpy()
        labels, free = np.arange(rows.size), ~apart[rows]
        if (plain := rows[free]).size > 1:
            products = _SHAPE * (shapes[plain, None] == shapes[plain]) @ np.array([0.6, 0.4])
            for weight, sums, sizes in views:
                means = (sums[plain] + _DOUBT * sums[plain].sum(axis=0) / max(sizes[plain].sum(), 1)) / (
                    sizes[plain] + _DOUBT
                )
                means = unit_rows(means)
                products += weight * means @ means.T
            weights = counts[plain] ** 0.5
            labels[free] = labels[free][_ward(products, weights / weights.sum())]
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
        distances = inner.diagonal() + inner.diagonal()[:, None] - 2 * inner
        costs = distances * np.outer(mass, mass) / (mass + mass[:, None])
        np.fill_diagonal(costs, np.inf)
        first, second = np.unravel_index(costs.argmin(), costs.shape)
        if len(members) <= _MOST_SENSES and costs[first, second] > _LEAST_COST:
            break
        members[first] |= members[second]
        members = np.delete(members, second, axis=0)
    return members.argmax(axis=1)[members.argmax(axis=0)]
