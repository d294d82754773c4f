"""Cuts text into plain and marked stretches, for the terminal and for HTML."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from lexdb.base.results import Passage, TypedArgument

Mark = TypeVar("Mark")


def stretches(text: str, marks: Iterable[tuple[int, int, Mark]]) -> Iterator[tuple[str, list[Mark]]]:
    """Each stretch with the marks on it.

    >>> list(stretches("Sales fell", [(6, 10, "verb"), (0, 5, "subj")]))
    [('Sales', ['subj']), (' ', []), ('fell', ['verb'])]
    """
    by_span: dict[tuple[int, int], list[Mark]] = {}
    for start, end, mark in marks:
        by_span.setdefault((start, end), []).append(mark)
    done = 0
    for (start, end), found in sorted(by_span.items(), key=lambda item: item[0]):
        if start > done:
            yield text[done:start], []
        if start >= done:
            yield text[start:end], found
            done = end
    if done < len(text):
        yield text[done:], []


def typed_stretches(passage: Passage) -> Iterator[tuple[str, list[TypedArgument | None]]]:
    """A passage with its nominal arguments marked, and its verbs marked None."""
    marks: list[tuple[int, int, TypedArgument | None]] = []
    for argument, shift in zip(passage.arguments, passage.shifts, strict=True):
        marks.append((argument.verb_start + shift, argument.verb_end + shift, None))
        if argument.slot != "clause":
            marks.append((argument.start + shift, argument.end + shift, argument))
    return stretches(passage.text, marks)
