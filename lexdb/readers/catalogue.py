"""A table of metadata with a row for each file, as `--metadata` takes."""

import logging
import os
import re
from collections.abc import Sequence
from pathlib import Path, PurePath
from typing import Any

from lexdb.base.errors import InputError, printable
from lexdb.documents.document import DocumentError
from lexdb.readers.converted import table_of
from lexdb.readers.sources import Source, inspect

_HEADINGS = ("file", "filename", "file_name", "file name", "path", "source", "document", "name", "id")
_SHOWN = 3

log = logging.getLogger(__name__)


def catalogued(table: str | os.PathLike[str], sources: Sequence[Source]) -> dict[Source, dict[str, Any]]:
    """Each source's row. That names the end of its path, with or without the ending; the longest such name wins."""
    name, rows = printable(os.fspath(table)), _rows(table)
    found, used = {}, set()
    for source in sources:
        parts = PurePath(os.path.abspath(source.name)).parts  # noqa: PTH100 (a link goes by its own name)
        tails = (PurePath(*parts[n:]).as_posix() for n in range(len(parts)))
        names = (re.sub(rf"(?:\.\w+){{{endings}}}$", "", tail) for tail in tails for endings in range(3))
        if key := next((key for key in names if key in rows), None):
            found[source] = rows[key]
            used.add(key)
    if sources and not found:
        raise InputError(
            f"{name} names none of the files. Give it a column 'file' with names such as {_some(sources[:1])}."
        )
    if lacking := [source for source in sources if source not in found]:
        log.warning("%s has no row for %d of the files: %s", name, len(lacking), _some(lacking))
    if idle := [key for key in rows if key not in used]:
        log.warning(
            "%d rows of %s name no file that was read: %s", len(idle), name, printable(", ".join(idle[:_SHOWN]))
        )
    return found


def _some(sources: Sequence[Source]) -> str:
    return printable(", ".join(PurePath(source.name).name for source in sources[:_SHOWN]))


def _rows(table: str | os.PathLike[str]) -> dict[str, dict[str, Any]]:
    name, path = os.fspath(table), Path(table)
    if not path.is_file():
        raise InputError(f"{printable(name)}: no such file. Give --metadata a CSV, TSV or Parquet file.")
    rows: dict[str, dict[str, Any]] = {}
    try:
        headings, records = table_of(inspect(name, path, "parquet" if path.suffix == ".parquet" else "csv"), _HEADINGS)
        by_case = {heading.lower(): heading for heading in headings if heading}
        column = next((by_case[heading] for heading in _HEADINGS if heading in by_case), next(iter(by_case.values())))
        for line, row in records:
            if not (key := str(row.pop(column, None) or "").replace("\\", "/").removeprefix("./")):
                raise DocumentError(f"names no file at line {line}. Fill in its column '{column}'")
            if rows.setdefault(key, row) != row:
                raise DocumentError(f"has a second row for {key} at line {line}. Keep one")
    except DocumentError as error:
        raise InputError(printable(f"{name} {error}.")) from error
    return rows
