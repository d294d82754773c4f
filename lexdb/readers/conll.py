"""CoNLL-U and CoNLL-X: ten tab-separated columns, whatever the label scheme."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from lexdb.readers.batch import (
    MAX_SENTENCE_WORDS,
    Batch,
    Piece,
    assemble,
    faults_where,
    lines_of,
    numbered,
    position_in_sentence,
)

_COLUMNS = ["id", "form", "lemma", "upos", "tag", "feats", "head", "label", "deps", "misc", "excess"]
_TAGS_BY_FEATURE = {
    "VerbForm=Inf": "VB",
    "VerbForm=Ger": "VBG",
    r"Tense=Pres.*VerbForm=Part": "VBG",
    "VerbForm=Part": "VBN",
    "Tense=Past": "VBD",
    "Tense=Pres": "VBP",
}


def read(pieces: Sequence[Piece]) -> Batch:
    text = pl.col("text")
    lines = lines_of(pieces).with_columns(blank=text.str.strip_chars_start() == "")
    lines = lines.with_columns(comment=text.str.starts_with("#"))
    # A blank line after words closes a sentence. Comments belong to the words that follow them.
    is_word = ~pl.col("blank") & ~pl.col("comment")
    after_blank = pl.when(~pl.col("comment")).then("blank").forward_fill().shift().fill_null(True)
    lines = lines.with_columns(opens=is_word & after_blank).with_columns(numbered(pl.col("opens")))
    sentences = _with_comments(lines.filter("opens"), lines.filter("comment"))

    rows = lines.filter(is_word).select(
        "sentence",
        "line",
        "text",
        text.str.split_exact("\t", 10).struct.rename_fields(_COLUMNS).struct.unnest(),
    )
    rows = rows.with_columns(position=pl.col("id").cast(pl.Int32, strict=False))
    others = rows.filter(pl.col("position").is_null())
    words = rows.filter(pl.col("position").is_not_null()).with_columns(
        pl.col("head").cast(pl.Int32, strict=False), written_head="head", expected=position_in_sentence()
    )
    count = text.str.count_matches("\t") + 1
    faults = [
        faults_where(
            rows,
            pl.col("label").is_null() | (pl.col("excess").fill_null("") != "") | pl.col("misc").is_null(),
            pl.format("expected 10 tab-separated columns, found {}", count),
        ),
        faults_where(others, ~pl.col("id").str.contains(r"^\d+[-.]\d+$"), "the first column is no word number"),
        faults_where(
            words,
            pl.col("position") != pl.col("expected"),
            pl.format("expected word {}; is a line missing, or the blank line before?", "expected"),
        ),
        faults_where(
            words,
            pl.col("head").is_null() & (pl.col("written_head") != "_"),
            pl.format("the head '{}' is no word number", "written_head"),
        ),
        faults_where(words, pl.col("head").is_null(), "the word has no head; parse the file first"),
    ]
    faults.append(faults_where(words, pl.lit(pl.Series(_in_cycles(words))), "the heads form a cycle"))
    edges = words.select("sentence", "line", "text", "head", "label", dep="position")
    return assemble(sentences, _tokens(words, others), edges, faults)


def _with_comments(openings: pl.DataFrame, comments: pl.DataFrame) -> pl.DataFrame:
    said = comments.select(
        "part",
        pl.col("sentence") + 1,
        pl.col("text").str.extract_groups(r"^#\s*(?<key>newdoc|sent_id|text)(?: id)?\s*(?:=\s*|$)").struct[0],
        value=pl.col("text").str.splitn("=", 2).struct[1].str.strip_chars().fill_null(""),
    )
    sentences = openings.select("sentence", "part", "line", scheme=pl.lit("dependency"))
    for key, column in {"newdoc": "document", "sent_id": "sent_id", "text": "text"}.items():
        values = said.filter(key=key).select("part", "sentence", pl.col("value").alias(column))
        values = values.unique("sentence", keep="last")
        sentences = sentences.join(values, ["part", "sentence"], "left", maintain_order="left")
    return sentences.with_columns(pl.col("document").forward_fill().over("part"))


def _in_cycles(words: pl.DataFrame) -> np.ndarray:
    """Which words never reach a root, found by doubling the step up the tree."""
    size = words.height
    head = words["head"].fill_null(0).to_numpy()
    up = np.arange(size) + head - words["position"].to_numpy()
    sentence = words["sentence"].to_numpy()
    inside = (head > 0) & (up >= 0) & (up < size)
    inside[inside] = sentence[up[inside]] == sentence[inside]
    up = np.append(np.where(inside, up, size), size)
    for _ in range(MAX_SENTENCE_WORDS.bit_length()):
        if (up == size).all():
            break
        up = up[up]
    return up[:-1] != size


def _tokens(words: pl.DataFrame, others: pl.DataFrame) -> pl.DataFrame:
    misc = pl.col("misc")
    unspaced = misc.str.contains("SpaceAfter=No", literal=True)
    words = words.with_columns(
        *(pl.when(pl.col(name) != "_").then(name) for name in ("lemma", "upos", "tag")),
        joined=unspaced,
        entity=pl.when(misc.str.len_bytes() > 4).then(misc).str.extract(r"(?:^|\|)(?i:ner|ne)=([^|]+)"),
    )
    if words["tag"].has_nulls():
        by_feature = [pl.when(pl.col("feats").str.contains(f)).then(pl.lit(t)) for f, t in _TAGS_BY_FEATURE.items()]
        words = words.with_columns(tag=pl.coalesce("tag", *by_feature))
    # The words of a range such as "29-30 didn't" are written without spaces between them.
    ranges = others.select(
        "sentence",
        pl.col("id").str.extract_groups(r"^(?<first>\d{1,4})-(?<last>\d{1,4})$").struct.unnest().cast(pl.Int32),
        unspaced=unspaced,
    ).drop_nulls()
    if ranges.height:
        last = pl.min_horizontal(pl.col("last") + pl.col("unspaced"), pl.col("first") + 10)
        glued = ranges.select("sentence", position=pl.int_ranges("first", last, dtype=pl.Int32), glued=True)
        glued = glued.explode("position").unique()
        words = words.join(glued, ["sentence", "position"], "left", maintain_order="left")
        words = words.with_columns(joined=pl.col("joined") | pl.col("glued").is_not_null())
    return words
