"""Typed text as brat's stand-off annotations."""

import re
from collections.abc import Iterable, Iterator

from lexdb.semtyping.passages import Passage


def annotations(passages: Iterable[Passage]) -> Iterator[str]:
    """The .ann lines for the passages of one file. Its .txt is their texts, one after another."""
    spans: dict[tuple[str, int, int], int] = {}
    before = relations = 0
    for passage in passages:
        for argument, shift in zip(passage.arguments, passage.shifts, strict=True):
            ends = []
            for label, start, end in (
                ("Verb", argument.verb_start + shift, argument.verb_end + shift),
                (_label(argument.type or "Untyped"), argument.start + shift, argument.end + shift),
            ):
                span = label, before + start, before + end
                if span not in spans:
                    spans[span] = len(spans) + 1
                    yield f"T{spans[span]}\t{label} {span[1]} {span[2]}\t{passage.text[start:end]}\n"
                ends.append(spans[span])
            relations += 1
            yield f"R{relations}\t{_label(argument.slot)} Arg1:T{ends[0]} Arg2:T{ends[1]}\n"
        before += len(passage.text)


def _label(name: str) -> str:
    return re.sub(r"[^\w-]+", "_", name)
