"""Between tables of counts and matrices. Rows and columns are sorted, so file order cannot matter."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy import sparse

from lexdb.base.columns import lists_of


@dataclass(frozen=True)
class Counts:
    matrix: sparse.csr_array
    columns: pl.Series


def tallied(rows: pl.DataFrame, word: str, *feature: str | pl.Expr) -> pl.DataFrame:
    """`word`, `feature` and `count`, from a row for each observation."""
    parts = [(pl.col(part) if isinstance(part, str) else part).alias(f"part{n}") for n, part in enumerate(feature)]
    counts = rows.select(*parts, word=word).drop_nulls().group_by(pl.all()).len("count")
    return counts.select("word", "count", feature=pl.concat_str(pl.col("^part.*$"), separator=" "))


def of_contexts(contexts: pl.DataFrame) -> pl.DataFrame:
    return contexts.select("word", "count", feature=pl.col("relation") + " " + pl.col("context"))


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
    best = np.argsort(-values, axis=1, kind="stable")[:, :count]
    kept = np.take_along_axis(values, best, axis=1)
    kept = np.where(kept >= least * kept[:, :1], kept, 0)
    matrix = sparse.csr_array(
        (kept.ravel(), (np.arange(len(values)).repeat(best.shape[1]), best.ravel())), shape=values.shape
    )
    matrix.eliminate_zeros()
    return matrix
