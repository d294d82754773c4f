"""Conditions on a document's metadata: `genre=news`, `year=1990..1999`, `date>=2020-06`.

>>> [Condition.of("date=2019..2020").holds(value) for value in ("2020-12-31", 2019, "2021-01-01", "undated")]
[True, True, False, None]
"""

import json
import operator
import re
from dataclasses import dataclass
from typing import Any
from unicodedata import normalize

from lexdb.base.errors import LexdbError, printable

_COMPARISONS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt, "=": operator.eq}
_NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?")
_DATE = re.compile(r"(\d{4})(?:-(\d\d)(?:-(\d\d)(?:[T ].*)?)?)?")


@dataclass(frozen=True)
class Condition:
    key: str
    tests: tuple[tuple[str, str], ...]  # comparisons, each with its bound

    @staticmethod
    def of(text: str) -> "Condition":
        if not (found := re.fullmatch(r"\s*([^<>=]*[^<>=!\s])\s*([<>]=?|=)\s*(.*\S)\s*", text)):
            raise LexdbError(f"Cannot read the condition '{printable(text)}'. Write KEY=VALUE or KEY=LOW..HIGH.")
        key, comparison, value = found.groups()
        low, dots, high = (part.strip() for part in value.partition(".."))
        if comparison == "=" and dots and (low or high) and all(_is_ordered(end) for end in (low, high) if end):
            return Condition(key, tuple((sign, end) for sign, end in ((">=", low), ("<=", high)) if end))
        if comparison != "=" and not _is_ordered(value):
            raise LexdbError(f"'{printable(value)}' is no number or date. Write a date as 2020, 2020-06 or 2020-06-30.")
        return Condition(key, ((comparison, value),))

    @property
    def is_range(self) -> bool:
        return self.tests[0][0] != "="

    def holds(self, value: Any) -> bool | None:
        """For a list, of any of its items. None where a range is asked of what is no number or date."""
        if isinstance(value, list):
            return any(map(self.holds, value))
        text = written(value)
        if not self.is_range and _plain(text) == _plain(self.tests[0][1]):
            return True
        pairs = [_comparable(text, bound) for _, bound in self.tests]
        if None in pairs:
            return None if self.is_range else False
        return all(pair and _COMPARISONS[sign](*pair) for (sign, _), pair in zip(self.tests, pairs, strict=True))


def written(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _plain(text: str) -> str:
    return normalize("NFKC", text).casefold()


def _is_ordered(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text) or _DATE.fullmatch(text))


def _comparable(value: str, bound: str) -> tuple[Any, Any] | None:
    """A date is compared as finely as its bound is written, so that 2020 takes in all its days."""
    if _NUMBER.fullmatch(value) and _NUMBER.fullmatch(bound):
        return float(value), float(bound)
    if (date := _DATE.fullmatch(value)) and (limit := _DATE.fullmatch(bound)):
        parts = [part for part in limit.groups() if part]
        return [part or "01" for part in date.groups()[: len(parts)]], parts
    return None
