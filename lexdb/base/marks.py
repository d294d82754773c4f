"""How far a mark reaches. An argument's offsets are those of one word, but a name or an amount may have several."""

import re
from collections.abc import Iterable

Span = tuple[int, int]


def whole(text: str, span: Span, head: str, verbs: Iterable[Span] = ()) -> Span:
    """The place of the head that the word at `span` is part of, unless that takes in a verb.

    >>> whole("Acme Corp paid £5m.", (5, 9), "Acme Corp"), whole("Acme Corp paid £5m.", (17, 18), "£5m")
    ((0, 9), (15, 18))
    """
    start, end = span
    if len(head) > end - start:
        written = re.compile(r"\s*".join(map(re.escape, "".join(head.split()))), re.IGNORECASE)
        for first in range(start, max(start - 2 * len(head), 0) - 1, -1):
            if (found := written.match(text, first)) and found.end() >= end:
                return span if any(first < stop and begin < found.end() for begin, stop in verbs) else found.span()
    return span
