"""Reading files without storing them, for `parse`, `type-text` and `evaluate`."""

import logging
import os
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import polars as pl

from lexdb import readers
from lexdb.base.errors import InputError, Problem, UnsuitedError, printable
from lexdb.readers import parser
from lexdb.readers.batch import Batch, Piece
from lexdb.readers.chunks import chunks, workers_for
from lexdb.readers.sources import NOTHING_TO_READ, File, Source, files_in, inspect

log = logging.getLogger(__name__)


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
    text_column: str | None = None,
) -> Iterator[Read]:
    """The files' parses, in order. The first fault is an error; what is unsuited in a folder is passed over."""
    model = parser.chosen_model(model)
    with files_in(paths) as files:
        sources = list(_inspected(files, format, text_column))
        before: Counter[Source] = Counter()
        with workers_for(sources, jobs, scheduler) as pool:
            for chunk, batch in pool.map(readers.read, chunks(sources, _refuse), lambda c: (c.format, c.pieces, model)):
                names = [source.name for source in chunk.sources]
                yield _numbered(chunk.format, chunk.pieces, names, batch, before[chunk.sources[0]])
                before[chunk.sources[0]] += batch.sentences.height
        if not before:
            raise InputError(NOTHING_TO_READ)


def extracted(
    paths: Iterable[str | os.PathLike[str]], format: str | None = None, text_column: str | None = None
) -> Iterator[str]:
    """The text that the files' offsets count in, piece by piece."""
    with files_in(paths) as files:
        for chunk in chunks(list(_inspected(files, format, text_column)), _refuse):
            if not chunk.sources[0].format.raw:
                raise InputError(f"{printable(chunk.sources[0].name)} is parser output. Give it to lexdb ingest.")
            yield from (piece.text for piece in chunk.pieces)


def _inspected(files: Iterable[File], format: str | None, text_column: str | None) -> Iterator[Source]:
    for file in files:
        try:
            yield inspect(file.name, file.path, format, text_column, file.in_folder)
        except InputError as error:
            _refuse(file, error)


def _refuse(source: File | Source, error: InputError) -> None:
    if not (source.in_folder and isinstance(error, UnsuitedError)):
        raise error
    log.warning("Passed over: %s", error)


def _numbered(format_name: str, pieces: Iterable[Piece], names: list[str], batch: Batch, before: int) -> Read:
    sentences = batch.sentences.with_columns(
        pl.col("document").replace("", None),
        source=pl.lit(pl.Series(names)).gather(pl.col("part")),
        number=pl.int_range(1, pl.len() + 1).over("part") + before,
    )
    for sentence, line, text, cause in batch.faults.head(1).rows():
        raise InputError(f"{Problem(sentences['source'][sentence], line, text, cause)}\nMend the file and run again.")
    return Read(format_name, tuple(pieces), tuple(names), replace(batch, sentences=sentences))
