"""Text as numbers. Words repeat, so what depends on a word alone is worked out once for each distinct one.

>>> table = Coded.of(pl.DataFrame({"position": [1, 2, 3], "form": ["so", "it", "so"]}), ["form"])
>>> table.codes.tolist(), table.distinct["form"].to_list()
([0, 1, 0], ['so', 'it'])
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl
import pyarrow
import pyarrow.compute


def coded(values: pl.Series | pyarrow.Array) -> tuple[np.ndarray, pl.Series]:
    """Each value's index among the distinct values, and those in order of appearance. Null is a value."""
    array = values.rechunk().to_arrow() if isinstance(values, pl.Series) else values
    found = pyarrow.compute.dictionary_encode(array, null_encoding="encode")
    return found.indices.to_numpy().astype(np.intp), pl.Series(found.dictionary)


def combined(*codes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A code for each combination of several whole numbers, in order of appearance, and a row that shows each."""
    key, span = np.zeros(codes[0].size, dtype=np.int64), 1
    for column in codes:
        size = int(column.max(initial=0)) + 1
        if span * size >= 2**62:
            key, span = coded(pyarrow.array(key))[0], key.size
        key, span = key * size + column, span * size
    key, distinct = coded(pyarrow.array(key))
    examples = np.zeros(len(distinct), dtype=np.intp)
    examples[key] = np.arange(key.size)
    return key, examples


@dataclass(frozen=True)
class Coded:
    """A table in two parts: the `numbers` of each row, and its text, which is row `codes` of `distinct`."""

    numbers: pl.DataFrame
    codes: np.ndarray
    distinct: pl.DataFrame

    @staticmethod
    def of(table: pl.DataFrame, texts: Sequence[str]) -> "Coded":
        filled = [coded(column)[0] for column in table.select(texts) if column.null_count() < table.height]
        codes, examples = combined(np.zeros(table.height, dtype=np.intp), *filled)
        return Coded(table.drop(texts), codes, table.select(texts)[examples])

    def __getitem__(self, number: str) -> np.ndarray:
        return self.numbers[number].to_numpy()

    def where(self, kept: np.ndarray) -> "Coded":
        return self if kept.all() else Coded(self.numbers.filter(kept), self.codes[kept], self.distinct)

    def each(self, expression: pl.Expr) -> np.ndarray:
        """For every row, the value of an expression of its text."""
        values = self.distinct.select(expression).to_series().to_numpy()
        return values.take(self.codes) if values.any() else np.zeros(self.codes.size, values.dtype)

    def whole(self) -> pl.DataFrame:
        return self.numbers.hstack(self.distinct[self.codes])
