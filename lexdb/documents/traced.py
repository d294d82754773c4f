"""Text that remembers where each of its characters came from, however it is edited.

>>> text = Traced.of("a caf&eacute; shut").sub(re.compile("&eacute;"), "é")
>>> text.text, int(text.starts[2]), int(text.ends[5])
('a café shut', 2, 13)
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

import numpy as np

Edit = tuple[int, int, str]  # a stretch, and what takes its place


@dataclass(frozen=True)
class Traced:
    """Character n stands for the original's from `starts[n]` up to `ends[n]`."""

    text: str
    starts: np.ndarray
    ends: np.ndarray

    @staticmethod
    def of(text: str, start: int = 0) -> "Traced":
        places = np.arange(start, start + len(text) + 1)
        return Traced(text, places[:-1], places[1:])

    @staticmethod
    def joined(parts: Sequence["Traced"]) -> "Traced":
        starts, ends = np.concatenate([part.starts for part in parts]), np.concatenate([part.ends for part in parts])
        return Traced("".join(part.text for part in parts), starts, ends)

    def __getitem__(self, stretch: slice) -> "Traced":
        return Traced(self.text[stretch], self.starts[stretch], self.ends[stretch])

    def sub(self, pattern: re.Pattern[str], replacement: str | Callable[[re.Match[str]], str]) -> "Traced":
        """What a replacement keeps of its match keeps its place."""
        if isinstance(replacement, str):
            return self._edited((*found.span(), replacement) for found in pattern.finditer(self.text))
        return self._edited(
            edit for found in pattern.finditer(self.text) for edit in _differences(found, replacement(found))
        )

    def without_groups(self, pattern: re.Pattern[str]) -> "Traced":
        """Delete what the pattern's groups match."""
        spans = (found.span(n + 1) for found in pattern.finditer(self.text) for n in range(pattern.groups))
        return self._edited((start, end, "") for start, end in spans if start < end)

    def _edited(self, edits: Iterable[Edit]) -> "Traced":
        parts, done = [], 0
        for start, end, new in edits:
            parts.append(self[done:start])
            if new:
                first, last = self.starts[min(start, len(self.text) - 1)], self.ends[max(end - 1, 0)]
                parts.append(Traced(new, np.full(len(new), first), np.full(len(new), max(first, last))))
            done = end
        return Traced.joined([*parts, self[done:]]) if parts else self


def _differences(found: re.Match[str], new: str) -> Iterator[Edit]:
    if new != found[0]:
        for kind, start, end, first, last in SequenceMatcher(None, found[0], new).get_opcodes():
            if kind != "equal":
                yield found.start() + start, found.start() + end, new[first:last]
