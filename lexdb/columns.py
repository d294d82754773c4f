"""Between Polars columns and NumPy arrays."""

import numpy as np
import polars as pl
import pyarrow


def index_in(values: pl.Series, vocabulary: pl.Series) -> np.ndarray:
    """Each value's place in the vocabulary, or -1."""
    places = vocabulary.to_frame("value").with_row_index("place").cast({"place": pl.Int64})
    return (
        values.to_frame("value").join(places, "value", "left", maintain_order="left")["place"].fill_null(-1).to_numpy()
    )


def lists_of(values: pl.Series, sizes: np.ndarray) -> pl.Series:
    """Cut a column into consecutive lists of these sizes.

    >>> lists_of(pl.Series([1, 2, 3]), np.array([2, 0, 1])).to_list()
    [[1, 2], [], [3]]
    """
    return pl.Series(pyarrow.LargeListArray.from_arrays(np.append(0, sizes.cumsum(dtype=np.int64)), values.to_arrow()))


def as_lists(rows: np.ndarray, names: pl.Series | None = None) -> pl.Series:
    """A list for each row of a matrix: its numbers, or the names that they index."""
    values = pl.Series(rows.ravel()) if names is None else names.gather(rows.ravel())
    return lists_of(values, np.full(len(rows), rows.shape[1]))


def as_matrix(lists: pl.Series, fill: float = 0) -> np.ndarray:
    """A row for each list, padded to the longest, and to at least one column."""
    sizes, values = lists.list.len().to_numpy(), lists.explode().to_numpy()
    matrix = np.full((sizes.size, max(sizes.max(initial=0), 1)), fill, dtype=values.dtype)
    matrix[np.arange(matrix.shape[1]) < sizes[:, None]] = values
    return matrix
