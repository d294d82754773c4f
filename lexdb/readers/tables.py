"""Tables that people save by hand or from a spreadsheet: verb lists, gold standards, frame counts."""

import csv
import os
import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from lexdb.base.errors import InputError, Problem, printable
from lexdb.base.slots import is_slot, slot_named
from lexdb.readers import sources
from lexdb.readers.pieces import pieces

_HEADINGS = {
    "verb": ("verbs", "lemma", "word"),
    "class": ("classes", "levin", "levin_class", "label", "cluster", "gold"),
    "head": ("noun", "argument"),
    "rating": ("score", "plausibility"),
    "count": ("frequency", "freq"),
    "tokens": ("sentence", "text"),
}
Converter = Callable[[str], Any]


def number(cell: str) -> float:
    """A number with a decimal point or comma. "1,234" could be either of two numbers, and is refused."""
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", cell):
        raise ValueError("could be a decimal or a whole number; write it without the comma")
    if not re.fullmatch(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?", cell):
        raise ValueError("is no number")
    return float(cell.replace(",", "."))


def whole_number(cell: str) -> int:
    if re.fullmatch(r"\d{1,3}([, \xa0\u202f]\d{3})+", cell):
        return int(re.sub(r"\D", "", cell))
    if not (value := number(cell)).is_integer() or not 0 <= value < 2**31:
        raise ValueError("is no whole number")
    return int(value)


def verb(cell: str) -> str:
    """A verb as the lexicon spells it: "Give up" is `give_up`."""
    return "_".join(cell.lower().split())


def slot(cell: str) -> str | None:
    """A slot by lexdb's name for it, or a parser's."""
    if not is_slot(cell):
        raise ValueError("is none of subj, obj, recipient, clause, or pp: and a preposition")
    return slot_named(cell)


def read_table(path: str | os.PathLike[str], columns: Mapping[str, Converter]) -> list[tuple[Any, ...]]:
    """The rows of a TSV or CSV file, as tuples of the converted `columns`.

    A header row may name the columns, in any order, below any title lines. Without one they are
    taken in the order given.
    """
    name = os.fspath(path)
    if not Path(path).is_file():
        raise InputError(f"{printable(name)}: no such file. Check the path.")
    text = "".join(piece.text for piece in pieces(sources.inspect(name, Path(path), "text")))
    rows = list(_cells(text, len(columns)))
    places, start = list(range(len(columns))), 0
    for index, (_, _, cells) in enumerate(rows[:20]):
        if found := _header_places(cells, list(columns)):
            places, start = found, index + 1
            break
    else:
        start = next((n for n, (_, _, cells) in enumerate(rows[:5]) if sum(map(bool, cells)) >= len(columns)), 0)
    table = []
    for line, written, cells in rows[start:]:
        if start and cells == rows[start - 1][2]:
            continue  # the header again, where two files were joined
        values = []
        for place, (column, convert) in zip(places, columns.items(), strict=True):
            cell = cells[place] if place < len(cells) else ""
            try:
                if not cell:
                    raise ValueError(f"is missing; the table needs the columns {', '.join(columns)}")
                values.append(convert(cell))
            except ValueError as error:
                shown = f" '{cell}'" if cell else ""
                raise InputError(str(Problem(name, line, written, f"the {column}{shown} {error}"))) from error
        table.append(tuple(values))
    if not table:
        raise InputError(f"{printable(name)} has no rows. It needs the columns {', '.join(columns)}.")
    return table


def _cells(text: str, width: int) -> Iterator[tuple[int, str, list[str]]]:
    lines = [
        (n, line)
        for n, line in enumerate(re.split(r"\r\n|\r|\n", text), 1)
        if line.strip() and not line.startswith(("#", "sep="))
    ]
    sample = [line for _, line in lines[:200]]
    delimiter = next((mark for mark in "\t;,|" if sum(mark in line for line in sample) > len(sample) / 2), None)
    for n, line in lines:
        if delimiter is None and width > 1:
            cells = line.split()
        else:
            try:
                cells = next(
                    csv.reader([line], delimiter=delimiter or "\t", strict=True, skipinitialspace=delimiter != "\t")
                )
            except csv.Error:  # quotes that are part of the text
                cells = line.split(delimiter or "\t")
        if any(cells := [cell.strip().strip("\ufeff\u200b") for cell in cells]):
            yield n, line, cells


def _header_places(cells: list[str], columns: list[str]) -> list[int] | None:
    headings = [verb(cell).strip("*:") for cell in cells]
    places = [
        next((headings.index(name) for name in (column, *_HEADINGS.get(column, ())) if name in headings), None)
        for column in columns
    ]
    if None not in places:
        return [place for place in places if place is not None]
    return list(range(len(columns))) if headings[0] == columns[0] else None
