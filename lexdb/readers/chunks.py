"""Groups the input into chunks of work: several small files, or one piece of a large one."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from itertools import chain, groupby
from math import ceil

from lexdb.base import settings
from lexdb.base.errors import InputError
from lexdb.base.workers import Workers, workers
from lexdb.readers.batch import Piece
from lexdb.readers.converted import pieces_of
from lexdb.readers.sources import Source

_BYTES_WORTH_A_PROCESS = {True: 150_000, False: 30_000_000}  # of raw text, and of parser output
_MOST_THREADS = 3  # by default: more would only wait for the one connection that stores their rows


@dataclass(frozen=True)
class Chunk:
    """`pieces[n]` is from `sources[n]`. A large file's first chunk `opens` it and its last `closes` it."""

    sources: Sequence[Source]
    pieces: Sequence[Piece]
    opens: bool = True
    closes: bool = True

    @property
    def format(self) -> str:
        return self.sources[0].format.name


def chunks(sources: Sequence[Source], failed: Callable[[Source, InputError], None]) -> Iterator[Chunk]:
    """In order. A file that turns out unreadable is reported to `failed`, and never closes."""
    for found, alike in groupby(sources, lambda source: source.format):
        small: list[tuple[Source, Piece]] = []
        size = 0
        for source in alike:
            try:
                remaining = pieces_of(source)
                first, second = next(remaining), next(remaining, None)
                if small and (second or size + len(first.data) > found.piece_size):
                    yield _together(small)
                    small, size = [], 0
                if second:
                    yield from _one_by_one(source, first, chain([second], remaining))
                else:
                    small.append((source, first))
                    size += len(first.data)
            except InputError as error:
                failed(source, error)
        if small:
            yield _together(small)


def workers_for(sources: Sequence[Source], jobs: int | None, scheduler: str | None) -> AbstractContextManager[Workers]:
    """Processes take time to start and to talk to, so they are kept for work that is long and holds Python's lock."""
    slow = [source for source in sources if not source.format.columnar]
    worth = ceil(sum(source.size / _BYTES_WORTH_A_PROCESS[source.format.raw] for source in slow))
    if (count := min(jobs or settings.cores(), worth)) > 1:
        return workers(count, True, scheduler)
    parses = any(source.format.raw for source in slow)  # the parser is not shared between threads
    return workers(1 if parses else jobs or min(settings.cores(), _MOST_THREADS), False, scheduler)


def _together(small: list[tuple[Source, Piece]]) -> Chunk:
    return Chunk([source for source, _ in small], [piece for _, piece in small])


def _one_by_one(source: Source, piece: Piece, remaining: Iterator[Piece]) -> Iterator[Chunk]:
    opens = True
    for following in remaining:
        yield Chunk([source], [piece], opens, closes=False)
        piece, opens = following, False
    yield Chunk([source], [piece], opens)
