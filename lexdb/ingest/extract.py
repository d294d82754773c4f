"""The work on one chunk, as a pure function that any machine can run: text in, rows out."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from lexdb import grammar, readers
from lexdb.readers.batch import Piece
from lexdb.store import parses, uses


@dataclass(frozen=True)
class Extract:
    """Rows that still lack their identifiers. `sentence` is a row of `sentences`."""

    sentences: pl.DataFrame  # part, document, sent_id, text, tokens, parsed, opens, metadata
    parses: pl.DataFrame
    uses: pl.DataFrame
    nouns: pl.DataFrame
    faults: pl.DataFrame  # part, line, text, cause


def extract(format_name: str, pieces: Sequence[Piece], model: str | None) -> Extract:
    batch = readers.read(format_name, pieces, model)
    sentences = batch.sentences.select("part", "document", "sent_id", "text").with_columns(
        tokens=batch.lengths,
        parsed=np.bincount(batch.links["sentence"], minlength=batch.sentences.height) > 0,
    )
    row, opening = pl.int_range(pl.len(), dtype=pl.Int32), batch.documents["sentence"]
    sentences = sentences.with_columns(
        text=pl.when(row.is_in(batch.faults["sentence"].implode())).then(pl.lit("")).otherwise("text"),
        opens=row.is_in(opening.implode()),
        metadata=pl.repeat(None, sentences.height, dtype=pl.String, eager=True).scatter(
            opening, batch.documents["metadata"]
        ),
    )
    faults = batch.faults.with_columns(part=batch.sentences["part"].gather(batch.faults["sentence"]))
    analysis = grammar.analyse(batch)
    return Extract(sentences, parses.packed(batch), uses.packed(analysis), uses.packed_nouns(analysis), faults)
