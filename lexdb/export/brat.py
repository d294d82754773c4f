"""Typed text as brat's stand-off annotations."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from pathlib import Path

from lexdb.base.files import replacing
from lexdb.base.results import Passage

_LINE = re.compile(r"[^\r\n]+")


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
                    lines = list(_LINE.finditer(passage.text, start, end))  # a word may be broken over two
                    places = ";".join(f"{before + line.start()} {before + line.end()}" for line in lines)
                    yield f"T{spans[span]}\t{label} {places}\t{' '.join(line[0] for line in lines)}\n"
                ends.append(spans[span])
            relations += 1
            yield f"R{relations}\t{_label(argument.slot)} Arg1:T{ends[0]} Arg2:T{ends[1]}\n"
        before += len(passage.text)


def write_folder(files: Iterable[Sequence[Passage]], folder: Path) -> None:
    """A .txt and an .ann for each file. Those that are there already, perhaps corrected, are never overwritten."""
    folder.mkdir(parents=True, exist_ok=True)
    for own in files:
        stems = (Path(own[0].source).stem + f"-{n}" * (n > 1) for n in count(1))
        pairs = ([folder / f"{stem}.txt", folder / f"{stem}.ann"] for stem in stems)
        free = next(pair for pair in pairs if not any(path.exists() for path in pair))
        for path, parts in zip(free, ((passage.text for passage in own), annotations(own)), strict=True):
            with replacing(path, "a brat file", lambda _: False) as file:
                file.write("".join(parts).encode())


def _label(name: str) -> str:
    return re.sub(r"[^\w-]+", "_", name)
