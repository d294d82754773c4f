r"""Finds the stretches of raw text that the parser should see together.

A line break is either a real break, as after a headline, or was put there by wrapping. It was
wrapping if the next line carries on in lower case, or if the next word would not have fitted.
Where all the lines end with a stop, or none does, each may be a sentence.

>>> [unit.text for unit in paragraphs("Acme cuts jobs\nThe firm said it would\nclose two mills.")]
['Acme cuts jobs', 'The firm said it would close two mills.']
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from lexdb.documents.cleaning import cleaned
from lexdb.documents.lists import WORDS
from lexdb.documents.traced import Traced

_LONGEST_UNIT = 10_000  # characters; the parser's memory grows with this
_WRAP_WIDTHS = range(30, 161)
_BLOCK = re.compile(r"\S(?:.*?\S)??(?=\s*\Z|[^\S\r\n]*(?:\r\n|\r(?!\n)|\n)[^\S\r\n]*[\r\n])", re.DOTALL)
_LINE = re.compile(r"[^\r\n]*\S")
_WORD = re.compile(r"\S+")
_SENTENCE_END = re.compile(r"""[a-z0-9)][.!?]["'”’]?(?=\s+["'“‘]?[A-Z])""")
_STOP = re.compile(r"""[.!?]["'”’)]*(?:\s|\Z)""")
_FINAL_STOP = re.compile(r"""[.!?]["'”’)]*\Z""")
_ITEM = re.compile(r"\s*(?:[-–*+·→⇒✓✔]|\(?(?:\d{1,2}|[a-z])\)|\d{1,2}\.)\s")
_BETWEEN_BULLETS = re.compile("[^•◦▪▫‣⁃●○■□◆◇►▶▸➢➤\uf0a7\uf0b7]+")


def paragraphs(text: str) -> Iterator[Traced]:
    """Cleaned, and traced to their places in the text."""
    for block in _BLOCK.finditer(text):
        found = list(_LINE.finditer(text, block.start(), block.end()))
        start = block.start()
        for (line, following), breaks in zip(pairwise(found), _breaks([line[0] for line in found]), strict=True):
            if breaks:
                yield from units(Traced.of(text[start : line.end()], start))
                start = following.start()
        yield from units(Traced.of(text[start : block.end()], start))


def _breaks(lines: Sequence[str]) -> list[bool]:
    """Whether each line but the last ends a paragraph."""
    if len(lines) == 1:
        return []
    width = max(map(len, lines))
    listed = sum(bool(_ITEM.match(line)) for line in lines) > 1
    stopped = [bool(_FINAL_STOP.search(line[-6:])) for line in lines]
    if not listed and _stopless_sentences(lines, width):
        return [not _unfinished(line) for line in lines[:-1]]
    one_a_line = sum(stopped) > 0.8 * len(lines)
    return [
        (bool(_ITEM.match(following)) and (listed or line.endswith(":")))
        or (one_a_line and stop and following.lstrip()[0].islower() and not _abbreviated(line))
        or not _wrapped(line, following, width)
        for (line, following), stop in zip(pairwise(lines), stopped, strict=False)
    ]


def _stopless_sentences(lines: Sequence[str], width: int) -> bool:
    """Wrapping fills each line, and often ends one with a word such as "the"."""
    if sum(bool(_STOP.search(line)) for line in lines) > len(lines) / 10:
        return False
    if sum(map(_unfinished, lines)) > len(lines) / 20:
        return False
    ragged = any(len(line) + 1 + len(following.split(None, 1)[0]) <= width for line, following in pairwise(lines))
    return ragged or len(lines) > 4 or (len(lines) > 2 and width not in _WRAP_WIDTHS)


def _unfinished(line: str) -> bool:
    last = line.rsplit(None, 1)[-1]
    return last in WORDS["joiners"] or last.endswith((",", "\xad")) or (last[-1] in "-‐" and last[-2:-1].isalnum())


def _abbreviated(line: str) -> bool:
    last = line.rsplit(None, 1)[-1]
    return last.count(".") > 1 or last.istitle()


def _wrapped(line: str, following: str, width: int) -> bool:
    first = following.split(None, 1)[0]
    if _unfinished(line) or (first.islower() and first[0].isalpha() and line[-1] not in "!?"):
        return True
    if first in WORDS["openers"]:
        return line[-1] in ".!?\"'”’" and width in _WRAP_WIDTHS and len(line) + len(first) >= width
    return width in _WRAP_WIDTHS and len(line) + 1 + len(first) > 0.9 * width


def units(paragraph: Traced) -> Iterator[Traced]:
    """Cut a paragraph at its bullets, and an enormous one at sentence ends or between words; and clean the parts."""
    text = paragraph.text
    for item in _BETWEEN_BULLETS.finditer(text):
        start, end = item.span()
        while start < end:
            cut = end
            if end - start > _LONGEST_UNIT:
                half = start + _LONGEST_UNIT // 2
                found = _SENTENCE_END.search(text, half, start + _LONGEST_UNIT) or _WORD.search(text, half, end)
                cut = found.end() if found else end
            if (unit := cleaned(paragraph[start:cut])).text:
                yield unit
            start = cut
