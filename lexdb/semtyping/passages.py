"""Typed text, as its writers need it."""

from collections.abc import Iterator

import polars as pl

from lexdb.base.errors import harmless
from lexdb.base.results import TYPED_FIELDS, Passage, TypedArgument
from lexdb.readers.batches import Read
from lexdb.readers.formats import PROSE
from lexdb.semtyping.assign import assign
from lexdb.semtyping.mentions import mentions
from lexdb.semtyping.sources import ModelSource


def typed_passages(read: Read, lexicon: ModelSource) -> Iterator[Passage]:
    batch, raw = read.batch, read.format in PROSE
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
        place = read.names[part], read.format, piece.offset == 0, text
        if (own := by_part.get((part,))) is None:
            yield Passage(*place, [], [], [], [])
        else:
            if raw:  # as written, which is not always as cleaned
                spans = own.select(pl.col("start", "end") - piece.offset).rows()
                own = own.with_columns(text=pl.Series([piece.text[start:end] for start, end in spans]))
            arguments = _records(own)
            shifts = [-piece.offset] * own.height if raw else own["shift"].to_list()
            texts = sentences["text"].gather(own["row"]).to_list()
            yield Passage(*place, arguments, texts, shifts, own.select("row", "position").rows())


def typed_arguments(read: Read, lexicon: ModelSource) -> list[TypedArgument]:
    """Those of many short raw texts, without the cost of a passage for each."""
    if (rows := mentions(read.batch)).is_empty():
        return []
    rows = _located(assign(rows, lexicon, back_off=True), read, read.batch.sentences.with_columns(line_start=0))
    texts = [read.pieces[part].text[start:end] for part, start, end in rows.select("part", "start", "end").rows()]
    return _records(rows.with_columns(text=pl.Series(texts)))


def _records(rows: pl.DataFrame) -> list[TypedArgument]:
    found = rows.select(TYPED_FIELDS).to_dicts()
    for row in found:
        row["type_path"] = row["type_path"] and tuple(row["type_path"])
    return [TypedArgument(**row) for row in found]


def _located(rows: pl.DataFrame, read: Read, sentences: pl.DataFrame) -> pl.DataFrame:
    """Offsets count within the file for raw text, and within the sentence for parser output."""
    begin = pl.coalesce("offset", "start")
    tokens = read.batch.tokens.with_columns(
        begin=begin, finish=pl.coalesce("stop", begin + pl.col("form").str.len_chars())
    )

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
