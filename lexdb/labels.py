"""Columns of text kept as numbers until they are written out.

>>> slots = Labels.of(np.array([1, 0, 1]), ["subj", "obj"])
>>> spelt({"word": np.array([4, 4, 9]), "slot": slots}).rows()
[(4, 'obj'), (4, 'subj'), (9, 'obj')]
>>> as_lines([slots, Labels.numerals(np.array([7, 0, 12]))], np.array([2, 1])).to_pylist()
['obj\\t7\\nsubj\\t0\\n', 'obj\\t12\\n']
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
import pyarrow
import pyarrow.compute

from lexdb.coded import coded
from lexdb.columns import as_arrow, followed_by, run_together


@dataclass(frozen=True)
class Labels:
    """Row n is `values[codes[n]]`. A value may be null, unused, or listed twice."""

    codes: np.ndarray
    values: pyarrow.Array

    @staticmethod
    def of(codes: np.ndarray, values: Iterable[str | None]) -> "Labels":
        return Labels(codes, pyarrow.array(list(values), pyarrow.large_string()))

    @staticmethod
    def numerals(numbers: np.ndarray) -> "Labels":
        found = pyarrow.array(numbers.astype(np.int32, copy=False)).dictionary_encode()
        return Labels(found.indices.to_numpy(), found.dictionary.cast(pyarrow.large_string()))

    def __getitem__(self, rows: np.ndarray) -> "Labels":
        return Labels(self.codes[rows], self.values)

    def among(self, names: Collection[str]) -> np.ndarray:
        listed = pyarrow.compute.is_in(self.values, pyarrow.array(list(names), pyarrow.large_string()))
        return np.asarray(listed).take(self.codes)

    def replaced(self, rows: np.ndarray, others: "Labels") -> "Labels":
        codes = self.codes.astype(np.intp)
        codes[rows] = others.codes + len(self.values)
        return Labels(codes, pyarrow.concat_arrays([self.values, others.values]))

    def without_unused(self) -> "Labels":
        used = np.zeros(len(self.values), dtype=bool)
        used[self.codes] = True
        kept, places = used.nonzero()[0], np.empty(used.size, dtype=np.intp)
        places[kept] = np.arange(kept.size)
        return Labels(places.take(self.codes), self.values.take(kept))

    def compact(self) -> "Labels":
        """The same text, with each value that is used listed once."""
        used = self.without_unused()
        found = used.values.dictionary_encode(null_encoding="encode")
        return Labels(found.indices.to_numpy().astype(np.intp).take(used.codes), found.dictionary)

    def to_arrow(self) -> pyarrow.DictionaryArray:
        return pyarrow.DictionaryArray.from_arrays(self.codes.astype(np.int32, copy=False), self.values, safe=False)

    def written(self) -> pyarrow.Array:
        return self.values.take(self.codes)

    def spelt(self) -> pl.Series:
        return pl.Series(self.written())


Columns = dict[str, Any]  # of one length: arrays and Labels


def labelled(texts: pl.Series) -> Labels:
    codes, values = coded(texts)
    return Labels(codes, as_arrow(values))


def spelt(columns: Mapping[str, np.ndarray | Labels]) -> pl.DataFrame:
    return pl.DataFrame({name: c.spelt() if isinstance(c, Labels) else c for name, c in columns.items()})


def rows_of(columns: Columns, rows: np.ndarray) -> Columns:
    return {name: column[rows] for name, column in columns.items()}


def as_lines(columns: Sequence[Labels], sizes: np.ndarray) -> pyarrow.Array:
    """Strings of so many rows each: a line for a row, with tabs between its columns, and nulls as nothing."""
    cells: list[pyarrow.Array] = []
    codes = np.empty((columns[0].codes.size, len(columns)), dtype=np.int32)
    for n, column in enumerate(columns):
        codes[:, n] = column.codes + sum(len(values) for values in cells)
        cells.append(followed_by(column.values, "\t" if n < len(columns) - 1 else "\n"))
    return run_together(pyarrow.concat_arrays(cells), codes.ravel(), sizes * len(columns))
