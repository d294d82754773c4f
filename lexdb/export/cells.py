"""Rows as TSV or JSON lines, in which corpus text stays text."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any

from lexdb.errors import printable

Row = Mapping[str, Any]
_FORMULA = re.compile(r"\s*[=+\-@].")
_UNESCAPED_CONTROLS = re.compile("[\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def plain(value: Any) -> str:
    """A value on one line, with no control characters."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, list | tuple):
        return ", ".join(map(plain, value))
    return json_line(value) if isinstance(value, dict) else printable(str(value))


def tsv_cell(value: Any) -> str:
    """A spreadsheet takes the cell for text, and not for a formula or the start of a quoted field.

    >>> tsv_cell("=1+1"), tsv_cell(-2.5), tsv_cell('"No"')
    ("'=1+1", '-2.5', '\"\"\"No\"\"\"')
    """
    text = plain(value)
    if text.startswith('"'):
        return '"' + text.replace('"', '""') + '"'
    return "'" + text if _FORMULA.match(text) and not isinstance(value, int | float | Decimal) else text


def json_line(row: Row) -> str:
    text = json.dumps(row, ensure_ascii=False, default=_jsonable)
    return _UNESCAPED_CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def _jsonable(value: Any) -> Any:
    if isinstance(value, Decimal):
        return int(value) if value.is_finite() and value == int(value) else float(value)
    return str(value)


def lines(format_name: str, columns: Sequence[str], rows: Iterable[Row]) -> Iterator[str]:
    """As "json", an object a line; as "tsv", a header and then the rows."""
    if format_name == "json":
        yield from (json_line(row) + "\n" for row in rows)
    else:
        yield "\t".join(map(tsv_cell, columns)) + "\n"
        yield from ("\t".join(tsv_cell(row[column]) for column in columns) + "\n" for row in rows)
