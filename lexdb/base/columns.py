"""Between Polars columns, Arrow arrays and NumPy arrays."""

import io
from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
import polars as pl
import pyarrow
import pyarrow.compute


def as_arrow(columns: pl.DataFrame | pl.Series) -> Any:
    """A table or an array, with its strings end to end."""
    return columns.rechunk().to_arrow(compat_level=pl.CompatLevel.oldest())


def index_in(values: pl.Series | pyarrow.Array, vocabulary: pl.Series) -> np.ndarray:
    """Each value's place in the vocabulary, or -1.

    >>> index_in(pl.Series(["b", "c", None]), pl.Series(["a", "b", None])).tolist()
    [1, -1, -1]
    """
    array = as_arrow(values) if isinstance(values, pl.Series) else values
    places = pyarrow.compute.index_in(array, as_arrow(vocabulary), skip_nulls=True)
    return places.fill_null(-1).to_numpy().astype(np.intp)


def among(values: pl.Series, wanted: Collection[str]) -> np.ndarray:
    return values.is_in(list(wanted)).fill_null(False).to_numpy()


def named(numbers: np.ndarray, names: Sequence[str | None]) -> pl.Series:
    return pl.Series(names, dtype=pl.String).gather(numbers)


def lists_of(values: pl.Series, sizes: np.ndarray) -> pl.Series:
    """Cut a column into consecutive lists of these sizes.

    >>> lists_of(pl.Series([1, 2, 3]), np.array([2, 0, 1])).to_list()
    [[1, 2], [], [3]]
    """
    return pl.Series(pyarrow.LargeListArray.from_arrays(np.append(0, sizes.cumsum(dtype=np.int64)), values.to_arrow()))


def followed_by(values: pyarrow.Array, end: str) -> pyarrow.Array:
    """Null counts as nothing."""
    ending, between = pyarrow.array([end, ""], pyarrow.large_string())
    return pyarrow.compute.binary_join_element_wise(values, ending, between, null_handling="replace")


def run_together(values: pyarrow.Array, codes: np.ndarray, sizes: np.ndarray) -> pyarrow.Array:
    """Write out the values that the codes name, and cut the text into strings of so many values each.

    >>> run_together(as_arrow(pl.Series(["a", "bc"])), np.array([1, 0, 1]), np.array([2, 0, 1])).to_pylist()
    ['bca', '', 'bc']
    """
    _, ends, text = values.take(codes).buffers()
    return cut_up(text, np.frombuffer(ends, np.int64, codes.size + 1)[np.append(0, sizes.cumsum())])


def cut_up(text: bytes | memoryview | pyarrow.Buffer, cuts: np.ndarray) -> pyarrow.Array:
    """The strings between each two cuts of some UTF-8, without copying it."""
    offsets = pyarrow.py_buffer(np.ascontiguousarray(cuts, np.int64))
    return pyarrow.LargeStringArray.from_buffers(cuts.size - 1, offsets, pyarrow.py_buffer(text))


def as_text(table: pl.DataFrame) -> tuple[memoryview, np.ndarray]:
    """The cells as UTF-8, each ended by NUL, nulls as nothing; and where each row starts and the last ends.

    >>> text, cuts = as_text(pl.DataFrame({"a": ["x", None], "b": [1, 22]}))
    >>> bytes(text).split(b"\\0"), cuts.tolist()
    ([b'x', b'1', b'', b'22', b''], [0, 4, 8])
    """
    text = io.BytesIO()
    table.write_csv(text, include_header=False, separator="\0", line_terminator="\0", quote_style="never")
    ends = np.flatnonzero(np.frombuffer(text.getbuffer(), np.uint8) == 0) + 1
    return text.getbuffer(), np.append(0, ends)[:: table.width]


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
