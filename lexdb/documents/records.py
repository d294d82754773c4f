"""The rows of a CSV, TSV or Parquet file."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

from lexdb.documents.document import MAX_BYTES, DocumentError

Record = tuple[int, dict[str, Any]]  # a row's line or number, and its cells
_DELIMITERS = "\t,;|"
_HIGHEST_HEADER = 20  # rows; above it may stand a title
_ROWS_AT_ONCE = 1000


def heading(cell: str) -> str:
    return cell.strip().strip("\ufeff\u200b")


def header_of(start: str, fits: Callable[[list[str]], bool]) -> tuple[str, int, list[str]] | None:
    """The delimiter, and the line and cells of the first short row that `fits`."""
    for line, text in enumerate(islice(io.StringIO(start, newline=None), _HIGHEST_HEADER), 1):
        for delimiter in sorted(_DELIMITERS, key=text.count, reverse=True)[:2]:
            cells = [heading(cell) for cell in next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), [])]
            if all(len(cell) < 80 for cell in cells) and fits(cells):
                return delimiter, line, cells
    return None


def csv_records(lines: Iterable[str], delimiter: str, header_line: int, header: list[str]) -> Iterator[Record]:
    csv.field_size_limit(MAX_BYTES)
    line = header_line + 1
    rest = islice(lines, header_line, None)
    reader = csv.reader(
        map(_quoted_tabs, rest) if delimiter == "\t" else rest,
        delimiter=delimiter,
        strict=True,
        skipinitialspace=delimiter != "\t",
    )
    try:
        for cells in reader:
            if any(map(str.strip, cells[len(header) :])):
                raise csv.Error(f"it has {len(cells)} cells under {len(header)} headings")
            if any(map(str.strip, cells)) and [heading(cell) for cell in cells] != header:
                yield line, {name: cell.strip() for name, cell in zip(header, cells, strict=False) if name}
            line = header_line + reader.line_num + 1
    except csv.Error as error:
        raise DocumentError(
            f"has a bad row at line {line}: {error}. Put the whole cell in quotes, and double those within it"
        ) from error


def _quoted_tabs(line: str) -> str:
    """Most TSV is written without quoting, so a cell may open with a quotation that ends before the cell does."""
    cells = line.rstrip("\r\n").split("\t")
    for n, cell in enumerate(cells):
        if cell == '"' or (cell.startswith('"') and '"' in cell[1:].replace('""', "").removesuffix('"')):
            cells[n] = '"' + cell.replace('"', '""') + '"'
    return "\t".join(cells) + "\n"


def parquet_records(file: Any) -> tuple[list[str], Iterator[Record]]:
    import pyarrow.parquet

    def rows() -> Iterator[Record]:
        found = (row for batch in table.iter_batches(_ROWS_AT_ONCE) for row in batch.to_pylist())
        try:
            for number, row in enumerate(found, 1):
                yield number, {name: cell for name, cell in row.items() if name in names and type(cell) is not bytes}
        except (pyarrow.ArrowException, OSError) as error:
            raise DocumentError(f"is a damaged Parquet file ({error}). Copy it again") from error

    try:
        table = pyarrow.parquet.ParquetFile(file)
    except (pyarrow.ArrowException, OSError) as error:
        raise DocumentError(f"is a damaged Parquet file ({error}). Copy it again") from error
    names = [name for name in table.schema_arrow.names if not name.startswith("__index_level_")]
    return names, rows()
