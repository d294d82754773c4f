"""The lines of a CoNLL file, each cut into three stretches: its number, the word, and its attachment.

Each stretch repeats throughout a file, so only the distinct ones are split into columns.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np
import polars as pl
import pyarrow

from lexdb.base.coded import Coded
from lexdb.base.columns import cut_up
from lexdb.readers.batch import Piece

_STRETCHES = [["id"], ["form", "lemma", "upos", "tag", "feats"], ["head", "label", "deps", "misc", "excess"]]
_TAB, _NEWLINE = 9, 10
_AT_ONCE = 1 << 20  # bytes, few enough to stay in the processor's cache


class Lines:
    """Those of some pieces, each of which is made to end with a blank one. `numbers` count within their files."""

    def __init__(self, pieces: Sequence[Piece]) -> None:
        parts = [piece.data if piece.data.endswith(b"\n\n") else piece.data + b"\n\n" for piece in pieces]
        text = b"".join(parts)
        data, blocks = np.frombuffer(text, np.uint8), [0]
        while blocks[-1] < data.size:
            blocks.append(text.find(b"\n", blocks[-1] + _AT_ONCE) + 1 or data.size)
        cuts = np.concatenate([[0], *(_ends(data[first:end]) + (first + 1) for first, end in pairwise(blocks))])
        starts = np.ascontiguousarray(cuts[:: len(_STRETCHES)])
        self._texts, self._filled = cut_up(text, starts), np.diff(starts) > 1
        self._tops = starts.searchsorted(np.cumsum([0, *map(len, parts)]))
        self._shifts = np.array([piece.line for piece in pieces]) - self._tops[:-1]
        self.numbers = np.arange(starts.size - 1) + self._shifts.repeat(np.diff(self._tops))
        found = cut_up(text, cuts).dictionary_encode()
        codes = found.indices.to_numpy().reshape(-1, len(_STRETCHES)).T
        self.ids, self.words, self.rests = (
            _split(own, found.dictionary, names) for names, own in zip(_STRETCHES, codes, strict=True)
        )

    def blank(self, chosen: np.ndarray) -> np.ndarray:
        """For every line, whether it is chosen and holds nothing but white space."""
        found, doubtful = chosen.copy(), chosen & self._filled
        found[doubtful] = (self.where(doubtful)["text"].str.strip_chars_start() == "").to_numpy()
        return found

    def where(self, chosen: np.ndarray, **columns: np.ndarray) -> pl.DataFrame:
        """The `part`, `line` and `text` of the chosen lines, and their entries in further columns."""
        rows = np.flatnonzero(chosen)
        part = self._tops.searchsorted(rows, side="right").astype(np.int32) - 1
        found = {name: column.take(rows) for name, column in ({"line": self.numbers} | columns).items()}
        return pl.DataFrame({"part": part, "text": self._texts.take(rows)} | found)

    def text(self, part: np.ndarray, line: np.ndarray) -> pl.Series:
        return pl.Series(self._texts.take(line - self._shifts[part])).str.strip_chars_end(" \r\n")


def _ends(data: np.ndarray) -> np.ndarray:
    """The last byte of each stretch. A line with too few columns has empty stretches."""
    ends = np.flatnonzero(data - np.uint8(_TAB) <= _NEWLINE - _TAB)  # of the columns
    lasts = np.flatnonzero(data.take(ends) == _NEWLINE)  # the last column of each line
    before = np.append(-1, lasts[:-1])
    inner = [np.minimum(before + size, lasts) for size in accumulate(map(len, _STRETCHES[:-1]))]
    return ends.take(np.column_stack([*inner, lasts]).ravel())


def _split(codes: np.ndarray, stretches: pyarrow.Array, names: list[str]) -> Coded:
    used = np.bincount(codes, minlength=len(stretches)) > 0
    distinct = pl.Series(stretches.filter(used))
    trimmed = distinct.str.strip_chars_end(" \r\n") if names is _STRETCHES[-1] else distinct
    cells = trimmed.str.split_exact("\t", len(names) - 1).struct.rename_fields(names)
    return Coded(pl.DataFrame(), (used.cumsum() - 1).take(codes), cells.struct.unnest())
