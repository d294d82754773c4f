"""Reading files without storing them, for `parse`, `type-text` and `evaluate`."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NoReturn

import polars as pl

from lexdb import readers
from lexdb.base.errors import InputError, Problem
from lexdb.readers import parser
from lexdb.readers.batch import Batch, Piece
from lexdb.readers.chunks import chunks, workers_for
from lexdb.readers.sources import Source, files_in, inspect


@dataclass(frozen=True)
class Read:
    """A batch whose sentences also have their `source`, and their `number` within it."""

    format: str
    pieces: tuple[Piece, ...]
    names: tuple[str, ...]
    batch: Batch


def read_files(
    paths: Iterable[str | os.PathLike[str]],
    format: str | None = None,
    model: str | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Iterator[Read]:
    """The files' parses, in order. The first fault is an error."""
    model = parser.chosen_model(model)
    with files_in(paths) as files:
        sources = [inspect(name, path, format) for name, path in files]
        before: Counter[Source] = Counter()
        with workers_for(sources, jobs, scheduler) as pool:
            for chunk, batch in pool.map(readers.read, chunks(sources, _refuse), lambda c: (c.format, c.pieces, model)):
                names = [source.name for source in chunk.sources]
                yield _numbered(chunk.format, chunk.pieces, names, batch, before[chunk.sources[0]])
                before[chunk.sources[0]] += batch.sentences.height


def read_string(text: str, model: str | None = None) -> Read:
    if any(character == "\x00" or "\ud800" <= character <= "\udfff" for character in text):
        raise InputError("The text holds a NUL or half a surrogate pair. Remove it.")
    pieces = [Piece(text.encode())]
    return _numbered("text", pieces, ["text"], readers.read("text", pieces, parser.chosen_model(model)), 0)


def _refuse(_: Source, error: InputError) -> NoReturn:
    raise error


def _numbered(format_name: str, pieces: Iterable[Piece], names: list[str], batch: Batch, before: int) -> Read:
    sentences = batch.sentences.with_columns(
        pl.col("document").replace("", None),
        source=pl.lit(pl.Series(names)).gather(pl.col("part")),
        number=pl.int_range(1, pl.len() + 1).over("part") + before,
    )
    for sentence, line, text, cause in batch.faults.head(1).rows():
        raise InputError(f"{Problem(sentences['source'][sentence], line, text, cause)}\nMend the file and run again.")
    return Read(format_name, tuple(pieces), tuple(names), replace(batch, sentences=sentences))
