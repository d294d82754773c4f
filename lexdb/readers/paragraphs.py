r"""Finds the stretches of raw text that the parser should see together.

A line break is either a real break, as after a headline, or was put there by wrapping. It was
wrapping if the next line carries on in lower case, or if the next word would not have fitted.

>>> [unit.text for unit in paragraphs("Acme cuts jobs\nThe firm said it would\nclose two mills.")]
['Acme cuts jobs', 'The firm said it would close two mills.']
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from lexdb.base.lists import word_lists

_LONGEST_UNIT = 10_000  # characters; the parser's memory grows with this
_WRAP_WIDTHS = range(30, 161)
_BLOCK = re.compile(r"\S(?:.*?\S)??(?=\s*\Z|[^\S\r\n]*(?:\r\n|\r(?!\n)|\n)[^\S\r\n]*[\r\n])", re.DOTALL)
_LINE = re.compile(r"[^\r\n]*\S")
_WORD = re.compile(r"[^\s\ufeff\u200b]+")
_SENTENCE_END = re.compile(r"""[a-z0-9)][.!?]["'”’]?(?=\s+["'“‘]?[A-Z])""")
_WORDS = word_lists("lexdb.readers", "words.toml")


@dataclass(frozen=True)
class Unit:
    """Text with single spaces. `places[n]` is where its character n stands in the original."""

    text: str
    places: np.ndarray


def paragraphs(text: str) -> Iterator[Unit]:
    for block in _BLOCK.finditer(text):
        lines = list(_LINE.finditer(text, block.start(), block.end()))
        width = max(len(line[0]) for line in lines)
        start = block.start()
        for line, following in pairwise(lines):
            if not _wrapped(line[0], following[0], width):
                yield from _units(text, start, line.end())
                start = following.start()
        yield from _units(text, start, block.end())


def _wrapped(line: str, following: str, width: int) -> bool:
    last, first = line.rsplit(None, 1)[-1], following.split(None, 1)[0]
    if (
        last in _WORDS["joiners"]
        or last.endswith(",")
        or (first.islower() and first[0].isalpha() and last[-1] not in "!?")
    ):
        return True
    if first in _WORDS["openers"]:
        return last[-1] in ".!?\"'”’" and width in _WRAP_WIDTHS and len(line) + len(first) >= width
    return width in _WRAP_WIDTHS and len(line) + 1 + len(first) > 0.9 * width


def _units(text: str, start: int, end: int) -> Iterator[Unit]:
    """Cut an enormous paragraph at sentence ends, or failing that between words."""
    while start < end:
        cut = end
        if end - start > _LONGEST_UNIT:
            half = start + _LONGEST_UNIT // 2
            found = _SENTENCE_END.search(text, half, start + _LONGEST_UNIT) or _WORD.search(text, half, end)
            cut = found.end() if found else end
        if words := list(_WORD.finditer(text, start, cut)):
            spans = np.array([word.span() for word in words])
            widths = spans[:, 1] - spans[:, 0] + 1
            places = np.arange(widths.sum()) + (spans[:, 0] - widths.cumsum() + widths).repeat(widths)
            yield Unit(" ".join(word[0] for word in words), places)
        start = cut
