"""Rows as TSV, CSV or JSON lines, in which corpus text stays text."""

import json
import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any

from lexdb.base.errors import printable

Row = Mapping[str, Any]
_SEPARATORS = {"tsv": "\t", "csv": ","}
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


def cell(value: Any, separator: str = "\t") -> str:
    """A spreadsheet takes the cell for text, and not for a formula or the start of a quoted field.

    >>> print(cell("=1+1"), cell(-2.5), cell("a,b"), cell("a,b", ","))
    '=1+1 -2.5 a,b "a,b"
    """
    text = plain(value)
    if _FORMULA.match(text) and not isinstance(value, int | float | Decimal):
        text = "'" + text
    quoted = text.startswith('"') or (separator == "," and any(mark in text for mark in '",;'))
    return '"' + text.replace('"', '""') + '"' if quoted else text


def json_line(row: Row) -> str:
    text = json.dumps(_jsonable(row), ensure_ascii=False, default=str, allow_nan=False)
    return _UNESCAPED_CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def _jsonable(value: Any) -> Any:
    """JSON has no NaN or infinity, so they are null."""
    if isinstance(value, dict):
        return {key: _jsonable(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_jsonable(item) for item in value]
    if isinstance(value, Decimal) and value.is_finite() and value == int(value):
        return int(value)
    if isinstance(value, float | Decimal):
        return float(value) if math.isfinite(value) else None
    return value


def lines(format_name: str, columns: Sequence[str], rows: Iterable[Row]) -> Iterator[str]:
    """As "json", an object a line; as "tsv" or "csv", a header and then the rows."""
    if format_name == "json":
        yield from (json_line(row) + "\n" for row in rows)
    else:
        mark = _SEPARATORS[format_name]
        yield mark.join(cell(column, mark) for column in columns) + "\n"
        yield from (mark.join(cell(row[column], mark) for column in columns) + "\n" for row in rows)


def lists_one_of(format_name: str, views: Sequence[list[str]], text: str) -> bool:
    """Whether a text opens as `lines` would for one of these lists of columns, or did before it gained more."""
    first = text.partition("\n")[0]
    found = re.findall(r'[{ ]"(\w+)": ', first) if format_name == "json" else first.split(_SEPARATORS[format_name])
    return any(len(found) >= 3 and found[: len(columns)] == columns[: len(found)] for columns in views)
