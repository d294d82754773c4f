"""The counts that look-ups read, so that none has to scan the corpus.

The long lists of heads, verbs and their counts are parallel texts, with a line for each item. PostgreSQL stores those
about twice as fast as arrays.
"""

from collections.abc import Sequence

import numpy as np
import pyarrow
import pyarrow.compute

from lexdb.coded import in_order
from lexdb.labels import Columns, Labels, as_lines, rows_of
from lexdb.store.sender import Sender

TABLES = ("verb", "argument_head", "head_verb")
CELL = ["verb", "slot", "head"]
_USE = ["verb", "lemma", "scf"]
_USES_AT_ONCE = 350_000


class Tally:
    """Collects the verb uses of one load, and appends their counts."""

    def __init__(self, sender: Sender, corpus_id: int, load_id: int) -> None:
        self._sender = sender
        self._owner = {"corpus_id": corpus_id, "load_id": load_id}
        self._uses: list[pyarrow.Table] = []
        self._heads: list[pyarrow.Table] = []

    def add(self, uses: pyarrow.Table, heads: pyarrow.Table) -> None:
        self._uses.append(uses.select(_USE))
        self._heads.append(heads.select(CELL))
        if sum(table.num_rows for table in self._uses) >= _USES_AT_ONCE:
            self.write()

    def write(self) -> None:
        uses, heads, self._uses, self._heads = self._uses, self._heads, [], []
        if any(uses):
            self._sender.copy("verb", _by_entry(_counted(uses)), **self._owner)
        if any(heads):
            self._write_heads(_counted(heads))

    def write_counted(self, cells: pyarrow.Table) -> None:
        """Append heads that come with their `count`, in order of verb and slot."""
        if cells:
            self._write_heads({name: _ranked(cells[name]) for name in CELL} | {"count": cells["count"].to_numpy()})

    def _write_heads(self, cells: Columns) -> None:
        self._sender.copy("argument_head", _by_verb(cells), **self._owner)
        self._sender.copy("head_verb", _by_head(cells), **self._owner)


def _ranked(column: pyarrow.ChunkedArray) -> Labels:
    """With the values in the order of an index."""
    coded = column.dictionary_encode().combine_chunks()
    order = pyarrow.compute.sort_indices(coded.dictionary).to_numpy()
    return Labels(np.argsort(order).take(coded.indices.to_numpy()), coded.dictionary.take(order))


def _counted(tables: Sequence[pyarrow.Table]) -> Columns:
    """The distinct rows, in order, each with its `count`."""
    whole = pyarrow.concat_tables(filter(None, tables))
    columns = [_ranked(column) for column in whole.columns]
    shape = [len(column.values) for column in columns]
    cells, counts = np.unique(np.ravel_multi_index([column.codes for column in columns], shape), return_counts=True)
    found = map(Labels, np.unravel_index(cells, shape), (column.values for column in columns))
    return dict(zip(whole.column_names, found, strict=True)) | {"count": counts}


def _runs(cells: Columns, *key: str) -> tuple[Columns, np.ndarray]:
    """A row for each run of cells that share a key, with the sum of their `count`; and the cuts between the runs."""
    firsts = np.flatnonzero(np.any([np.diff(cells[name].codes, prepend=-1) for name in key], axis=0))
    rows = {name: cells[name][firsts] for name in key} | {"count": np.add.reduceat(cells["count"], firsts)}
    return rows, np.append(firsts, cells["count"].size)


def _by_entry(cells: Columns) -> pyarrow.Table:
    entries, cuts = _runs(cells, "verb", "lemma")
    return _table(entries, _arrays(cuts, scfs=cells["scf"].written(), counts=cells["count"]))


def _by_verb(cells: Columns) -> pyarrow.Table:
    slots, cuts = _runs(cells, "verb", "slot")
    texts = _texts(cuts, heads=cells["head"], counts=Labels.numerals(cells["count"]))
    verbs, cuts = _runs(slots, "verb")
    return _table(verbs, _arrays(cuts, slots=slots["slot"].written(), totals=slots["count"], **texts))


def _by_head(cells: Columns) -> pyarrow.Table:
    cells = rows_of(cells, in_order(cells["head"].codes))
    heads, cuts = _runs(cells, "head")
    return _table(heads, _texts(cuts, verbs=cells["verb"], slots=cells["slot"], counts=Labels.numerals(cells["count"])))


def _arrays(cuts: np.ndarray, **columns: np.ndarray | pyarrow.Array) -> Columns:
    return {name: pyarrow.LargeListArray.from_arrays(cuts, column) for name, column in columns.items()}


def _texts(cuts: np.ndarray, **columns: Labels) -> Columns:
    return {name: as_lines([column], np.diff(cuts)) for name, column in columns.items()}


def _table(runs: Columns, lists: Columns) -> pyarrow.Table:
    keys = {name: column.written() for name, column in runs.items() if name != "count"}
    return pyarrow.table(keys | {"total": runs["count"]} | lists)
