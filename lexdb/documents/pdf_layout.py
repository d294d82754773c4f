"""From the lines of a PDF's pages to paragraphs in reading order.

Running heads and page numbers go first. Then each page is cut at its gutters, its lines are gathered into blocks, and
a block that breaks off is joined to the one that carries on, past any footnote, caption or table between them.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median

import numpy as np

from lexdb.documents.paragraphs import units
from lexdb.documents.traced import Traced

_MARGIN = 0.12  # of a page's height
_SHORTEST_IN_A_COLUMN = 15  # characters
_FARTHEST_SEQUEL = 60  # blocks
_PAGE_NUMBER = re.compile(r"(?i)\W*(?:page |p\. ?)?(?:\d+|[ivxl]+)(?: ?(?:of|/) ?\d+)?\W*")
_STOP = re.compile(r"""[.!?:][\"'”’)\]⁰¹²³⁴-⁹]*\Z""")
_CAPTION = re.compile(r"(?:Figure|Fig\.|Table|Algorithm) \d+[:.]")
_REFERENCES = re.compile(r"(?i)[\d. ]*(?:references|bibliography|works cited|literature cited)")
_APPENDIX = re.compile(r"(?i)(?:[A-Z]\.? )?(?:appendix|chapter)\b")
_WORD = re.compile(r"\W*[^\W\d_]{2,}(?:[-'’][^\W\d_]+)*\W*|[aAI]")


@dataclass
class Line:
    text: str
    left: float
    right: float
    bottom: float
    top: float

    @property
    def height(self) -> float:
        return self.top - self.bottom

    def beside(self, bottom: float, top: float) -> bool:
        return min(self.top, top) - max(self.bottom, bottom) > 0.5 * min(self.height, top - bottom)


@dataclass(frozen=True)
class Page:
    lines: list[Line]
    height: float


def paragraphs(pages: Sequence[Page]) -> list[str]:
    blocks = [block for lines in _without_margins(pages) for column in _columns(lines) for block in _blocks(column)]
    texts = ("\n".join(line.text for line in block) for block in _rejoined(list(_before_references(blocks))))
    return [unit.text for text in texts if _is_prose(text) for unit in units(Traced.of(text))]


def _without_margins(pages: Sequence[Page]) -> Iterator[list[Line]]:
    """A running head recurs, apart from its numbers, and stands at the edge of its page or well clear of the text."""
    outer = [[line for line in page.lines if _is_outer(line, page)] for page in pages]
    seen = Counter(text for lines in outer for text in {re.sub(r"\d+", "", line.text).strip() for line in lines})
    for page, lines in zip(pages, outer, strict=True):
        running = {
            id(line)
            for line in lines
            if _PAGE_NUMBER.fullmatch(line.text) or seen[re.sub(r"\d+", "", line.text).strip()] > 1
        }
        yield [line for line in page.lines if id(line) not in running]


def _is_outer(line: Line, page: Page) -> bool:
    high = line.bottom > page.height / 2
    edge = page.height - line.bottom if high else line.top
    if edge > 2 * _MARGIN * page.height:
        return False
    others = [other for other in page.lines if not line.beside(other.bottom, other.top)]
    if any(other.bottom > line.bottom if high else other.bottom < line.bottom for other in others):
        return edge < _MARGIN * page.height / (1 if line.text.isdigit() else 2)
    clear = min((abs(other.bottom - line.bottom) for other in others), default=0) > 2 * line.height
    return clear or edge < _MARGIN / 2 * page.height or bool(_PAGE_NUMBER.fullmatch(line.text))


def _columns(lines: list[Line]) -> Iterator[list[Line]]:
    """In reading order. A line that crosses the gutter, such as a title, ends the columns above it."""
    lines = sorted(lines, key=lambda line: -line.bottom)
    if (gutter := _gutter(lines)) is None:
        if lines:
            yield _rows(lines)
        return
    across: list[Line] = []
    sides: tuple[list[Line], list[Line]] = [], []
    for line in lines:
        if line.left < gutter < line.right:
            for side in sides:
                yield from _columns(side)
            sides = [], []
            across.append(line)
        else:
            if across:
                yield _rows(across)
            across = []
            sides[line.left >= gutter].append(line)
    for part in (across, *sides):
        yield from _columns(part)


def _gutter(lines: Sequence[Line]) -> float | None:
    """The place with the most long lines side by side on its left and right, if few cross it."""
    long = [line for line in lines if len(line.text) >= _SHORTEST_IN_A_COLUMN]
    if len(long) < 2:
        return None
    left, right = np.array([(line.left, line.right) for line in long]).T
    places = np.unique(left) - 1
    before, after = np.sort(right).searchsorted(places), len(long) - np.sort(left).searchsorted(places)
    crossing = len(long) - before - after
    paired = np.minimum(before, after)
    best = int(np.argmax(np.where(paired > 0, paired - crossing / 6, -np.inf)))
    return float(places[best]) if paired[best] > crossing[best] / 6 else None


def _rows(lines: Sequence[Line]) -> list[Line]:
    """Runs that stand beside one another in a column are one line."""
    rows: list[list[Line]] = []
    for line in lines:
        if rows and rows[-1][0].beside(line.bottom, line.top):
            rows[-1].append(line)
        else:
            rows.append([line])
    joined = []
    for row in rows:
        row.sort(key=lambda line: line.left)
        longest = max(row, key=lambda line: len(line.text))
        joined.append(replace(longest, text=" ".join(line.text for line in row), left=row[0].left, right=row[-1].right))
    return joined


def _alike(first: Line, second: Line) -> bool:
    return abs(first.height - second.height) < 0.07 * first.height


def _blocks(column: Sequence[Line]) -> Iterator[list[Line]]:
    steps = [above.bottom - below.bottom for above, below in pairwise(column)]
    step, right = sorted(steps)[len(steps) // 3] if steps else 0, max(line.right for line in column)
    block = [column[0]]
    for above, line in pairwise(column):
        word = (len(line.text.split()[0]) + 2) * (line.right - line.left) / len(line.text)
        short, stopped = above.right + word < right - above.height, _STOP.search(above.text)
        carries_on = not stopped and (line.text[0].islower() or above.text.endswith(("-", ",")))
        indented = line.left - above.left > 0.7 * line.height
        spaced = above.bottom - line.bottom > min(1.3 * step, 2.9 * line.height)
        if spaced or (not carries_on and (short or not _alike(above, line) or (stopped and indented))):
            yield block
            block = []
        block.append(line)
    yield block


def _before_references(blocks: Sequence[list[Line]]) -> Iterator[list[Line]]:
    listing = False
    for block in blocks:
        listing = bool(_REFERENCES.fullmatch(block[0].text) or (listing and not _APPENDIX.match(block[0].text)))
        if not listing:
            yield block


def _rejoined(blocks: list[list[Line]]) -> Iterator[list[Line]]:
    while blocks:
        block = blocks.pop(0)
        while (sequel := _sequel(block, blocks[:_FARTHEST_SEQUEL])) is not None:
            block = block + blocks.pop(sequel)
        yield block


def _sequel(block: Sequence[Line], following: Sequence[list[Line]]) -> int | None:
    """Which block carries on from one that ends in the middle of a sentence."""
    last = block[-1]
    if (
        _STOP.search(last.text)
        or len(last.text) < 2 * _SHORTEST_IN_A_COLUMN - 10 * (len(block) > 1)
        or not _is_prose(last.text)
    ):
        return None
    size = replace(last, top=last.bottom + median(line.height for line in block))
    for n, other in enumerate(following):
        first, text = other[0], " ".join(line.text for line in other)
        if not any(_alike(size, line) for line in other) or _CAPTION.match(text) or not _is_prose(text):
            continue
        if len(other) > 1 or _STOP.search(text) or (n == 0 and len(text) > _SHORTEST_IN_A_COLUMN):
            full = len(block) > 1 and last.right > max(line.right for line in block[-3:]) - 3 * last.height
            return n if first.text[0].islower() or (full and first.bottom > last.bottom) else None
    return None


def _is_prose(text: str) -> bool:
    """Formulas and the rows of tables are not."""
    words = text.split()
    return sum(bool(_WORD.fullmatch(word)) for word in words) > 0.55 * len(words) or (
        len(words) > 3 and text.endswith(".") and sum(map(str.islower, words)) > len(words) / 3
    )
