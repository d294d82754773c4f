"""Between tables of counts and matrices. Rows and columns are sorted, so file order cannot matter."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy import sparse

from lexdb.base.columns import lists_of

_ROWS_BEFORE_MERGING = 500_000
_ROWS_SORTED = 10_000


@dataclass(frozen=True)
class Counts:
    matrix: sparse.csr_array
    columns: pl.Series


class Tally:
    """Adds up tables of `count`s, merging them often enough to hold little more than the sum."""

    def __init__(self, parts: Iterable[pl.DataFrame] = ()) -> None:
        self._parts: list[pl.DataFrame] = []
        for part in parts:
            self.add(part)

    def add(self, part: pl.DataFrame) -> None:
        self._parts.append(part.select(pl.exclude("count"), "count"))
        if sum(own.height for own in self._parts[1:]) > max(self._parts[0].height // 2, _ROWS_BEFORE_MERGING):
            self._parts = [self.total()]

    def total(self) -> pl.DataFrame:
        return pl.concat(self._parts).group_by(pl.exclude("count")).agg(pl.col("count").sum())


def tallied(rows: pl.DataFrame, word: str, *feature: str | pl.Expr) -> pl.DataFrame:
    """`word`, `feature` and `count`, from a row for each observation."""
    parts = [(pl.col(part) if isinstance(part, str) else part).alias(f"part{n}") for n, part in enumerate(feature)]
    counts = rows.select(*parts, word=word).drop_nulls().group_by(pl.all()).len("count")
    return counts.select("word", "count", feature=pl.concat_str(pl.col("^part.*$"), separator=" "))


def of_contexts(contexts: pl.DataFrame) -> pl.DataFrame:
    return contexts.select("word", "count", feature=pl.col("relation") + " " + pl.col("context"))


def hashed(counts: pl.DataFrame) -> pl.DataFrame:
    """With numbers for the features' names, which take less room."""
    return counts.with_columns(pl.col("feature").hash())


def to_matrix(counts: pl.DataFrame, words: pl.Series, least_count: float = 0, least_words: float = 1) -> Counts:
    """A row for each of `words`, and a column for each feature that enough of them have often enough."""
    cells = counts.join(words.to_frame("word").with_row_index("row"), "word")
    kept = cells.group_by("feature").agg(total=pl.col("count").sum(), words=pl.len())
    columns = kept.filter(pl.col("total") >= least_count, pl.col("words") >= least_words)["feature"].sort()
    cells = cells.join(columns.to_frame().with_row_index("column"), "feature")
    places = cells["row"].to_numpy(), cells["column"].to_numpy()
    matrix = sparse.csr_array((cells["count"].to_numpy().astype(np.float32), places), shape=(len(words), len(columns)))
    matrix.sort_indices()
    return Counts(matrix, columns)


def row_lists(matrix: sparse.csr_array, names: pl.Series) -> tuple[pl.Series, pl.Series]:
    """Each row's non-zero cells as two lists, their columns' names and their values, greatest first."""
    rows = np.arange(matrix.shape[0]).repeat(np.diff(matrix.indptr))
    order = np.lexsort((matrix.indices, -matrix.data, rows))
    sizes = np.diff(matrix.indptr)
    return lists_of(names.gather(matrix.indices[order]), sizes), lists_of(pl.Series(matrix.data[order]), sizes)


def strongest(values: np.ndarray, count: int, least: float = 0) -> sparse.csr_array:
    """The `count` greatest cells of each row, of those that are at least `least` times the greatest."""
    parts = [sparse.csr_array((0, values.shape[1]), dtype=values.dtype)]
    for start in range(0, len(values), _ROWS_SORTED):
        own = values[start : start + _ROWS_SORTED]
        best = np.argsort(-own, axis=1, kind="stable")[:, :count]
        kept = np.take_along_axis(own, best, axis=1)
        rows, places = np.nonzero((kept >= least * kept[:, :1]) & (kept != 0))
        parts.append(sparse.csr_array((kept[rows, places], (rows, best[rows, places])), own.shape))
    return sparse.vstack(parts, "csr")
