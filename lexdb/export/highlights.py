"""Cuts text into plain and marked stretches, for the terminal and for HTML."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from lexdb.base.marks import whole
from lexdb.base.results import Example, Passage, TypedArgument

Mark = TypeVar("Mark")
Marked = list[tuple[str, list[int]]]


def stretches(text: str, marks: Iterable[tuple[int, int, Mark]]) -> Iterator[tuple[str, list[Mark]]]:
    """Each stretch with the marks on it. A mark that begins inside another joins that one.

    >>> list(stretches("Sales fell", [(6, 10, "verb"), (0, 5, "subj")]))
    [('Sales', ['subj']), (' ', []), ('fell', ['verb'])]
    """
    spans: list[tuple[int, int, list[Mark]]] = []
    for start, end, mark in sorted(marks, key=lambda own: (own[0], -own[1])):
        if spans and start < spans[-1][1]:
            spans[-1][2].append(mark)
        else:
            spans.append((start, end, [mark]))
    done = 0
    for start, end, found in spans:
        if start > done:
            yield text[done:start], []
        yield text[start:end], found
        done = end
    if done < len(text):
        yield text[done:], []


def typed_stretches(passage: Passage) -> Iterator[tuple[str, list[TypedArgument | None]]]:
    """A passage with its nominal arguments marked, and its verbs marked None."""
    marks: list[tuple[int, int, TypedArgument | None]] = [(*span, None) for span in passage.verb_spans]
    return stretches(passage.text, [*passage.marks, *marks])


def sides(example: Example) -> tuple[Marked, str, Marked]:
    """What comes before a sentence's verb, the verb, and what follows. Arguments are marked with their numbers."""
    text, (start, end, _) = example.text, example.marks[0]
    marks = [
        (*whole(text, own[:2], head, [(start, end)]), number)
        for number, (own, head) in enumerate(zip(example.marks, example.heads, strict=True))
    ]
    before = stretches(text[:start], [own for own in marks if own[1] <= start])
    after = stretches(text[end:], [(first - end, last - end, number) for first, last, number in marks if first >= end])
    return list(before), text[start:end], list(after)
