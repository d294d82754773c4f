"""CoNLL-U and CoNLL-X: ten tab-separated columns, whatever the label scheme.

A line is cut into three stretches: its number, the word, and its attachment. Each of them repeats
throughout a file, so only the distinct ones are split into columns and read.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np
import polars as pl

from lexdb.coded import Coded, coded, combined
from lexdb.columns import cut_up
from lexdb.labels import Labels
from lexdb.readers.batch import MAX_SENTENCE_WORDS, WORD_TEXTS, Batch, Piece, assemble, faults_where

_STRETCHES = [["id"], ["form", "lemma", "upos", "tag", "feats"], ["head", "label", "deps", "misc", "excess"]]
_TAB, _NEWLINE = 9, 10
_AT_ONCE = 1 << 20  # bytes, few enough to stay in the processor's cache
_NO_HEAD, _NO_TEXT = -(2**31), pl.lit(None, pl.String)
_TAGS_BY_FEATURE = {
    "VerbForm=Inf": "VB",
    "VerbForm=Ger": "VBG",
    r"Tense=Pres.*VerbForm=Part": "VBG",
    "VerbForm=Part": "VBN",
    "Tense=Past": "VBD",
    "Tense=Pres": "VBP",
}


def read(pieces: Sequence[Piece]) -> Batch:
    lines, (ids, words, rests) = _lines(pieces)
    comment = ids.each(pl.col("id").str.starts_with("#"))
    position = ids.each(pl.col("id").cast(pl.Int32, strict=False).fill_null(-1))
    blank = position < 0
    blank[blank] = (lines["text"].filter(blank).str.strip_chars_start() == "").to_numpy()
    # A blank line after words closes a sentence. Comments belong to the words that follow them.
    opens = np.zeros_like(blank)
    opens[~comment] = np.diff(blank[~comment].astype(np.int8), prepend=1) < 0
    lines = lines.with_columns(sentence=opens.cumsum(dtype=np.int32) - 1)
    sentences = _with_comments(lines.filter(opens), lines.filter(comment))

    is_row, is_word = ~blank & ~comment, position >= 0
    head = rests.each(pl.col("head").cast(pl.Int32, strict=False).fill_null(_NO_HEAD))
    rows = lines.with_columns(position=position, dep=position, head=head).filter(is_word)
    sentence = rows["sentence"].to_numpy()
    sizes = np.diff(sentence.searchsorted(np.arange(sentences.height + 1, dtype=np.int32)))
    expected = np.arange(1, sentence.size + 1) - (sizes.cumsum() - sizes).repeat(sizes)
    faults = [
        faults_where(
            lines,
            is_row & rests.each(pl.col("misc").is_null() | (pl.col("excess").fill_null("") != "")),
            pl.format("expected 10 tab-separated columns, found {}", pl.col("text").str.count_matches("\t") + 1),
        ),
        faults_where(
            lines,
            is_row & ~ids.each(pl.col("id").str.contains(r"^\d+[-.]\d+$")) & ~is_word,
            "the first column is no word number",
        ),
        faults_where(
            rows.with_columns(expected=expected),
            position[is_word] != expected,
            pl.format("expected word {}; is a line missing, or the blank line before?", "expected"),
        ),
        faults_where(
            lines,
            is_word & (head == _NO_HEAD),
            pl.when((written := pl.col("text").str.split("\t").list.get(6, null_on_oob=True)) != "_")
            .then(pl.format("the head '{}' is no word number", written))
            .otherwise(pl.lit("the word has no head; parse the file first")),
        ),
        faults_where(rows, _in_cycles(sentence, position[is_word], head[is_word]), "the heads form a cycle"),
    ]
    unspaced = rests.each(pl.col("misc").str.contains("SpaceAfter=No", literal=True).fill_null(False))
    ranges = ids.each(pl.col("id").str.contains(r"^\d{1,4}-\d{1,4}$"))
    rows = rows.with_columns(joined=unspaced[is_word])
    if ranges.any():
        rows = _glued(rows, lines.with_columns(unspaced=unspaced).filter(ranges))
    labels, names = coded(rests.distinct["label"])
    links = Coded(rows, labels[rests.codes[is_word]], names.to_frame("label").with_columns(subtype=_NO_TEXT))
    return assemble(sentences, _tokens(rows, words, rests, is_word), links, faults)


def _lines(pieces: Sequence[Piece]) -> tuple[pl.DataFrame, list[Coded]]:
    """Every line's `part`, `line` and `text`, and its three stretches. Each piece ends with a blank line."""
    parts = [piece.data if piece.data.endswith(b"\n\n") else piece.data + b"\n\n" for piece in pieces]
    text = b"".join(parts)
    data, blocks = np.frombuffer(text, np.uint8), [0]
    while blocks[-1] < data.size:
        blocks.append(text.find(b"\n", blocks[-1] + _AT_ONCE) + 1 or data.size)
    cuts = np.concatenate([[0], *(_ends(data[first:end]) + (first + 1) for first, end in pairwise(blocks))])
    starts = cuts[:: len(_STRETCHES)]
    found = cut_up(text, cuts).dictionary_encode()
    stretches = []
    for names, own in zip(_STRETCHES, found.indices.to_numpy().reshape(-1, len(_STRETCHES)).T, strict=True):
        stretch = Labels(own.astype(np.intp), found.dictionary).without_unused()
        codes, distinct = stretch.codes, pl.Series(stretch.values)
        cells = (distinct.str.strip_chars_end(" \r\n") if "misc" in names else distinct).str.split_exact(
            "\t", len(names) - 1
        )
        stretches.append(Coded(pl.DataFrame(), codes, cells.struct.rename_fields(names).struct.unnest()))
    tops = np.searchsorted(starts, np.cumsum([0, *map(len, parts)]))
    part = np.arange(len(pieces), dtype=np.int32).repeat(np.diff(tops))
    line = np.arange(part.size) + (np.array([piece.line for piece in pieces]) - tops[:-1])[part]
    return pl.DataFrame({"part": part, "line": line, "text": cut_up(text, starts)}), stretches


def _ends(data: np.ndarray) -> np.ndarray:
    """The last byte of each stretch. A line with too few columns has empty stretches."""
    ends = np.flatnonzero(data - np.uint8(_TAB) <= _NEWLINE - _TAB)  # of the columns
    lasts = np.flatnonzero(data.take(ends) == _NEWLINE)  # the last column of each line
    before = np.append(-1, lasts[:-1])
    inner = [np.minimum(before + size, lasts) for size in accumulate(map(len, _STRETCHES[:-1]))]
    return ends.take(np.column_stack([*inner, lasts]).ravel())


def _with_comments(openings: pl.DataFrame, comments: pl.DataFrame) -> pl.DataFrame:
    sentences = openings.select("sentence", "part", "line", scheme=pl.lit("dependency"))
    if comments.is_empty():
        return sentences
    said = comments.select(
        "part",
        pl.col("sentence") + 1,
        pl.col("text").str.extract_groups(r"^#\s*(?<key>newdoc|sent_id|text)(?: id)?\s*(?:=\s*|$)").struct[0],
        value=pl.col("text").str.splitn("=", 2).struct[1].str.strip_chars().fill_null(""),
    )
    for key, column in {"newdoc": "document", "sent_id": "sent_id", "text": "text"}.items():
        values = said.filter(key=key).select("part", "sentence", pl.col("value").alias(column))
        values = values.unique("sentence", keep="last")
        sentences = sentences.join(values, ["part", "sentence"], "left", maintain_order="left")
    return sentences.with_columns(pl.col("document").forward_fill().over("part"))


def _in_cycles(sentence: np.ndarray, position: np.ndarray, head: np.ndarray) -> np.ndarray:
    """Which words never reach a root, found by doubling the step up the tree."""
    size = head.size
    up = np.arange(size) + head - position
    inside = (head > 0) & (sentence.take(up, mode="clip") == sentence) & (up >= 0) & (up < size)
    up = np.append(np.where(inside, up, size), size)
    for _ in range(MAX_SENTENCE_WORDS.bit_length()):
        if up.min() == size:
            break
        up = up.take(up)
    return up[:-1] != size


def _tokens(rows: pl.DataFrame, words: Coded, rests: Coded, is_word: np.ndarray) -> Coded:
    texts = words.distinct.with_columns(pl.when(pl.col(name) != "_").then(name) for name in ("lemma", "upos", "tag"))
    by_feature = [pl.when(pl.col("feats").str.contains(f)).then(pl.lit(t)) for f, t in _TAGS_BY_FEATURE.items()]
    if texts["tag"].null_count() > texts["feats"].null_count():  # lines that are no word lack both
        texts = texts.with_columns(tag=pl.coalesce("tag", *by_feature))
    kinds, entities = coded(rests.distinct["misc"].str.extract(r"(?:^|\|)(?i:ner|ne)=([^|]+)"))
    if entities.null_count() == len(entities):
        return Coded(rows, words.codes[is_word], texts.with_columns(entity=_NO_TEXT).select(WORD_TEXTS))
    word, kind = words.codes[is_word], kinds[rests.codes[is_word]]
    codes, examples = combined(word, kind)
    texts = texts[word[examples]].with_columns(entity=entities.gather(kind[examples]))
    return Coded(rows, codes, texts.select(WORD_TEXTS))


def _glued(words: pl.DataFrame, ranges: pl.DataFrame) -> pl.DataFrame:
    """The words of a range such as "29-30 didn't" are written without spaces between them."""
    ends = pl.col("text").str.extract_groups(r"^(?<first>\d+)-(?<last>\d+)").struct.unnest()
    ranges = ranges.select("sentence", "unspaced", ends.cast(pl.Int32, strict=False)).drop_nulls()
    last = pl.min_horizontal(pl.col("last") + pl.col("unspaced"), pl.col("first") + 10)
    glued = ranges.select("sentence", position=pl.int_ranges("first", last, dtype=pl.Int32), glued=True)
    words = words.join(glued.explode("position").unique(), ["sentence", "position"], "left", maintain_order="left")
    return words.with_columns(joined=pl.col("joined") | pl.col("glued").is_not_null())
