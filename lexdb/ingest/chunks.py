"""Groups the input into chunks of work: several small files, or one piece of a large one."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from lexdb.errors import InputError
from lexdb.readers.batch import Piece
from lexdb.readers.pieces import pieces
from lexdb.readers.sources import Source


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
            large = source.size > found.piece_size
            if small and size + source.size > found.piece_size:
                yield _together(small)
                small, size = [], 0
            try:
                if large:
                    yield from _pieces_of(source)
                else:
                    small += [(source, piece) for piece in pieces(source)]
                    size += source.size
            except InputError as error:
                failed(source, error)
        if small:
            yield _together(small)


def _together(small: list[tuple[Source, Piece]]) -> Chunk:
    return Chunk([source for source, _ in small], [piece for _, piece in small])


def _pieces_of(source: Source) -> Iterator[Chunk]:
    remaining = pieces(source)
    piece, opens = next(remaining), True
    for following in remaining:
        yield Chunk([source], [piece], opens, closes=False)
        piece, opens = following, False
    yield Chunk([source], [piece], opens)
