"""The counts that look-ups read, so that none has to scan the corpus."""

import numpy as np
import pyarrow
import pyarrow.compute

from lexdb.store.sender import Sender

TABLES = ("verb", "argument_head", "head_verb")
_USES_AT_ONCE = 350_000
_Column = tuple[np.ndarray, pyarrow.Array]  # codes, and the values that they stand for, in order


class Tally:
    """Collects the verb uses of one load, and appends their counts."""

    def __init__(self, sender: Sender, corpus_id: int, load_id: int) -> None:
        self._sender = sender
        self._corpus_id, self._load_id = corpus_id, load_id
        self._uses: list[pyarrow.Table] = []
        self._heads: list[pyarrow.Table] = []

    def add(self, uses: pyarrow.Table, heads: pyarrow.Table) -> None:
        self._uses.append(uses.select(["verb", "lemma", "scf"]))
        self._heads.append(heads.select(["verb", "slot", "head"]))
        if sum(table.num_rows for table in self._uses) >= _USES_AT_ONCE:
            self.write()

    def write(self) -> None:
        uses, heads, self._uses, self._heads = _ranked(self._uses), _ranked(self._heads), [], []
        groupings = [
            (uses, ["verb", "lemma"], ["scf"]),
            (heads, ["verb", "slot"], ["head"]),
            (heads, ["head"], ["verb", "slot"]),
        ]
        for table, (columns, key, listed) in zip(TABLES, groupings, strict=True):
            if columns:
                rows = _counted(columns, key, listed)
                self._sender.copy(table, rows, corpus_id=self._corpus_id, load_id=self._load_id)


def _ranked(tables: list[pyarrow.Table]) -> dict[str, _Column]:
    """The columns of all these rows, or none if there are no rows."""
    columns = {}
    if filled := [table for table in tables if table.num_rows]:
        whole = pyarrow.concat_tables(filled)
        for name in whole.column_names:
            coded = whole[name].dictionary_encode().combine_chunks()
            order = pyarrow.compute.sort_indices(coded.dictionary).to_numpy()
            columns[name] = np.argsort(order).take(coded.indices.to_numpy()), coded.dictionary.take(order)
    return columns


def _counted(columns: dict[str, _Column], key: list[str], listed: list[str]) -> pyarrow.Table:
    """A row for each key, with arrays of what is listed beside it, their `counts` and the `total`."""
    codes, values = zip(*(columns[name] for name in key + listed), strict=True)
    shape = [len(distinct) for distinct in values]
    cells, counts = np.unique(np.ravel_multi_index(codes, shape), return_counts=True)
    found = np.unravel_index(cells, shape)
    firsts = np.flatnonzero(np.diff(cells // np.prod(shape[len(key) :]), prepend=-1))
    cuts = np.append(firsts, cells.size)
    rows = {"total": np.add.reduceat(counts, firsts), "counts": pyarrow.LargeListArray.from_arrays(cuts, counts)}
    for name, own, distinct in zip(key + listed, found, values, strict=True):
        if name in key:
            rows[name] = distinct.take(own[firsts])
        else:
            rows[f"{name}s"] = pyarrow.LargeListArray.from_arrays(cuts, distinct.take(own))
    return pyarrow.table(rows)
