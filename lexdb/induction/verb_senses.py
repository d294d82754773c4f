"""Groups each verb's patterns into a few senses, by Ward's method.

Two patterns are alike if they have the same shape, if like nouns fill their slots, and if the encoder sees their verb
alike. Two kinds of pattern found no sense with others. An idiom joins that of a pattern with nouns like its own
("file a complaint"), or is a sense by itself. Leftovers ("eat it") go with the commonest pattern of their shape.
"""

import numpy as np
import polars as pl
from scipy import sparse

from lexdb.base.columns import index_in
from lexdb.clustering.vectors import unit_rows
from lexdb.induction.lexical_sets import Lexis

_MOST_SENSES = 6  # besides idioms
_LEAST_COST = 0.05  # of joining two senses, whose weights are the roots of their counts
_DOUBT = 3  # uses' worth of the verb's mean, in each view of a pattern
_OBJECTS, _COMPLEMENT, _MAIN_SLOT, _SUBJECT, _ENCODER = 0.45, 0.3, 1.0, 0.3, 1.5
_LITERAL = 0.4  # the cosine between an idiom's noun and those of a pattern whose sense it has


def senses(
    patterns: pl.DataFrame, fillers: pl.DataFrame, read: pl.DataFrame, vectors: np.ndarray, lexis: Lexis
) -> pl.Series:
    """The sense of each pattern, from 1 for its verb's commonest. Patterns have their `main` slot."""
    parts = pl.col("keys").list.first().str.split_exact("/", 3).struct
    objects = pl.when("idiom").then((parts[2] == "obj").cast(pl.Int8).cast(pl.String)).otherwise(parts[0])
    complement = pl.coalesce(parts[1].replace("", None), parts[2].str.extract("^(pp:.*)"), pl.lit(""))
    shapes = patterns.select(objects=objects, complement=complement.replace("QUOTATION", "that-CLAUSE"))
    shape = shapes.select(pl.all().rank("dense")).to_numpy()

    def summed(rows: pl.DataFrame, matrix: np.ndarray) -> np.ndarray:
        """For each pattern, the sum of some unit vectors, and last how many they are."""
        places = index_in(rows["number"], patterns["number"]), np.arange(rows.height)
        cells = sparse.csr_array((rows["count"].to_numpy(), places), (patterns.height, rows.height), np.float32)
        return np.column_stack(
            [cells @ unit_rows(matrix[rows["row"].to_numpy()].astype(np.float32)), cells.sum(axis=1)]
        )

    fillers = fillers.with_columns(row=lexis.of(fillers["filler"])).filter(pl.col("row") >= 0)
    fillers = fillers.join(patterns.select("number", "main"), "number").sort("number", "slot", "row", "count")
    nouns = summed(fillers.filter(pl.col("slot") == pl.col("main")), lexis.vectors)
    views = [
        (_MAIN_SLOT, nouns),
        (_SUBJECT, summed(fillers.filter(slot="subj"), lexis.vectors)),
        (_ENCODER, summed(read.sort("row").with_columns(count=1), vectors)),
    ]
    counts, idiom, apart, left = (patterns[name].to_numpy() for name in ("count", "idiom", "apart", "leftover"))
    labels, found, nouns = np.arange(patterns.height), np.zeros(patterns.height, np.int32), unit_rows(nouns[:, :-1])
    for places in (
        patterns.with_row_index("row").sort(-pl.col("count").cast(pl.Int64), "row").group_by("verb").agg("row")["row"]
    ):
        rows = places.to_numpy()
        if (plain := rows[~idiom[rows] & ~left[rows]]).size > 1:
            products = (shape[plain, None] == shape[plain]) @ np.array([_OBJECTS, _COMPLEMENT])
            for weight, sums in views:
                mean = sums[plain].sum(axis=0)
                means = unit_rows((sums[plain] + _DOUBT * mean / max(mean[-1], 1))[:, :-1])
                products += weight * means @ means.T
            labels[plain] = plain[_ward(products, np.sqrt(counts[plain]) / np.sqrt(counts[plain]).sum())]
        for row in rows[idiom[rows] | left[rows]]:
            same = plain[(shape[plain] == shape[row]).all(axis=1)]
            if left[row]:
                labels[row] = labels[[*same, *plain, rows[left[rows]][0]][0]]
            elif not apart[row] and same.size and (cosines := nouns[same] @ nouns[row]).max() >= _LITERAL:
                labels[row] = labels[same[cosines.argmax()]]
            plain = np.append(plain, row) if idiom[row] and not apart[row] else plain
        own = np.unique(labels[rows], return_inverse=True)[1]
        found[rows] = np.argsort(np.argsort(-np.bincount(own, counts[rows]), kind="stable"))[own] + 1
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
