"""Typed text, as its writers need it."""

from collections.abc import Iterator
from dataclasses import dataclass, fields

import polars as pl

from lexdb.errors import harmless
from lexdb.ingest.batches import Read
from lexdb.results import TypedArgument
from lexdb.semtyping.assign import assign
from lexdb.semtyping.lexicons import Lexicon
from lexdb.semtyping.mentions import mentions

_FIELDS = [field.name for field in fields(TypedArgument)]


@dataclass(frozen=True)
class Passage:
    """One piece of one file, typed.

    `text` is the raw text as it stands, or else the sentences, a line each. An argument's offsets,
    plus its entry in `shifts`, are places in `text`. `words` has its sentence in `read` and its position.
    """

    read: Read
    part: int
    text: str
    arguments: list[TypedArgument]
    shifts: list[int]
    words: list[tuple[int, int]]

    @property
    def source(self) -> str:
        return self.read.names[self.part]

    @property
    def opens(self) -> bool:
        """Whether this is the first passage of its file."""
        return self.read.pieces[self.part].offset == 0


def typed_passages(read: Read, lexicon: Lexicon) -> Iterator[Passage]:
    batch, raw = read.batch, read.format == "text"
    width = pl.col("text").str.len_chars().cast(pl.Int64) + 1
    sentences = batch.sentences.with_columns(line_start=(width.cum_sum() - width).over("part"))
    rows = mentions(batch)
    by_part = (
        _located(assign(rows, lexicon, back_off=True), read, sentences).partition_by("part", as_dict=True)
        if rows.height
        else {}
    )
    for part, piece in enumerate(read.pieces):
        text = harmless(piece.text if raw else "".join(line + "\n" for line in sentences.filter(part=part)["text"]))
        if (own := by_part.get((part,))) is None:
            yield Passage(read, part, text, [], [], [])
        else:
            arguments = [TypedArgument(*row) for row in own.select(_FIELDS).rows()]
            shifts = [-piece.offset] * own.height if raw else own["shift"].to_list()
            yield Passage(read, part, text, arguments, shifts, own.select("row", "position").rows())


def _located(rows: pl.DataFrame, read: Read, sentences: pl.DataFrame) -> pl.DataFrame:
    """Offsets count within the file for raw text, and within the sentence for parser output."""
    begin = pl.coalesce("offset", "start")
    tokens = read.batch.tokens.with_columns(begin=begin, finish=begin + pl.col("form").str.len_chars())

    def of(word: str, column: str) -> pl.Series:
        return tokens[column].gather(rows[word] - 1)

    sentence = sentences[rows["sentence"]]
    return rows.with_columns(
        sentence.select("part", "source", "document", "sent_id", sentence="number").get_columns(),
        row=rows["sentence"],
        position=of("dep", "position"),
        text=of("dep", "form"),
        start=of("dep", "begin"),
        end=of("dep", "finish"),
        phrase_start=of("first", "begin"),
        phrase_end=of("last", "finish"),
        verb_start=of("id", "begin"),
        verb_end=of("id", "finish"),
        shift=sentence["line_start"] + of("dep", "start") - of("dep", "begin"),
    )
