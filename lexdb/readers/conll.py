"""CoNLL-U and CoNLL-X: ten tab-separated columns, whatever the label scheme."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from lexdb.base.coded import Coded, coded, combined
from lexdb.documents.document import as_json
from lexdb.readers.batch import DOCUMENTS, MAX_SENTENCE_WORDS, WORD_TEXTS, Batch, Piece, assemble, faults_where
from lexdb.readers.conll_lines import Lines

_NO_HEAD, _NO_TEXT = -(2**31), pl.lit(None, pl.String)
_MISCOUNTED = pl.format("expected 10 tab-separated columns, found {}", pl.col("text").str.count_matches("\t") + 1)
_WRITTEN_HEAD = pl.col("text").str.split("\t").list.get(6, null_on_oob=True)
_HEADLESS = (
    pl.when(_WRITTEN_HEAD != "_")
    .then(pl.format("the head '{}' is no word number", _WRITTEN_HEAD))
    .otherwise(pl.lit("the word has no head; parse the file first"))
)
_TAGS_BY_FEATURE = {
    "VerbForm=Inf": "VB",
    "VerbForm=Ger": "VBG",
    r"Tense=Pres.*VerbForm=Part": "VBG",
    "VerbForm=Part": "VBN",
    "Tense=Past": "VBD",
    "Tense=Pres": "VBP",
}


def read(pieces: Sequence[Piece]) -> Batch:
    lines = Lines(pieces)
    ids, rests = lines.ids, lines.rests
    comment = ids.each(pl.col("id").str.starts_with("#"))
    position = ids.each(pl.col("id").cast(pl.Int32, strict=False).fill_null(-1))
    is_word = position >= 0
    blank = lines.blank(~is_word & ~comment)
    # A blank line after words closes a sentence. Comments belong to the words that follow them.
    opens = np.zeros_like(blank)
    opens[~comment] = np.diff(blank[~comment].view(np.int8), prepend=np.int8(1)) < 0
    sentence = opens.cumsum(dtype=np.int32) - 1
    comments = lines.where(comment, sentence=sentence)
    sentences = _with_comments(lines.where(opens, sentence=sentence), comments)

    word_lines = np.flatnonzero(is_word)
    head = rests.each(pl.col("head").cast(pl.Int32, strict=False).fill_null(_NO_HEAD))
    unspaced = rests.each(pl.col("misc").str.contains("SpaceAfter=No", literal=True).fill_null(False))
    columns = {"sentence": sentence, "line": lines.numbers, "position": position, "head": head, "joined": unspaced}
    rows = pl.DataFrame({name: column.take(word_lines) for name, column in columns.items()})
    rows = rows.with_columns(dep="position")
    is_row = ~blank & ~comment
    miscounted = is_row & rests.each(pl.col("misc").is_null() | (pl.col("excess").fill_null("") != ""))
    unnumbered = is_row & ~is_word & ~ids.each(pl.col("id").str.contains(r"^\d+[-.]\d+$"))
    faults = [
        _faults(lines, sentence, miscounted, _MISCOUNTED),
        _faults(lines, sentence, unnumbered, "the first column is no word number"),
        _out_of_order(rows, sentences.height),
        _faults(lines, sentence, is_word & (head == _NO_HEAD), _HEADLESS),
        faults_where(rows, _in_cycles(rows), "the heads form a cycle"),
    ]
    ranges = ids.each(pl.col("id").str.contains(r"^\d{1,4}-\d{1,4}$"))
    if ranges.any():
        rows = _glued(rows, lines.where(ranges, sentence=sentence, unspaced=unspaced))
    labels, names = coded(rests.distinct["label"])
    words, rests = (Coded(rows, stretch.codes.take(word_lines), stretch.distinct) for stretch in (lines.words, rests))
    links = Coded(rows, labels.take(rests.codes), names.to_frame("label").with_columns(subtype=_NO_TEXT))
    batch = replace(
        assemble(sentences, _tokens(words, rests), links, faults), documents=_documents(comments, sentences)
    )
    if batch.faults.is_empty():
        return batch
    parts = batch.sentences["part"].gather(batch.faults["sentence"]).to_numpy()
    return replace(batch, faults=batch.faults.with_columns(text=lines.text(parts, batch.faults["line"].to_numpy())))


def _faults(lines: Lines, sentence: np.ndarray, wrong: np.ndarray, cause: str | pl.Expr) -> pl.DataFrame:
    return faults_where(lines.where(wrong, sentence=sentence), wrong[wrong], cause)


def _out_of_order(rows: pl.DataFrame, sentences: int) -> pl.DataFrame:
    firsts = rows["sentence"].to_numpy().searchsorted(np.arange(sentences + 1, dtype=np.int32))
    expected = np.arange(1, rows.height + 1) - firsts[:-1].repeat(np.diff(firsts))
    return faults_where(
        rows.with_columns(expected=expected),
        rows["position"].to_numpy() != expected,
        pl.format("expected word {}; is a line missing, or the blank line before?", "expected"),
    )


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


def _documents(comments: pl.DataFrame, sentences: pl.DataFrame) -> pl.DataFrame:
    """A document's metadata is in comments such as `# meta::genre = news` above its first sentence."""
    fields = pl.col("text").str.extract_groups(r"^#\s*meta::\s*(?<key>[^=]*?)\s*=\s*(?<value>.*?)\s*$")
    opening = comments.filter(pl.col("text").str.contains(r"^#\s*(?:meta::|newdoc\b)"))
    said = opening.select("part", pl.col("sentence") + 1, fields.struct.unnest())
    said = said.join(sentences, ["part", "sentence"], "semi", maintain_order="left")
    rows = said.group_by("sentence", maintain_order=True).agg(pl.col("key", "value").drop_nulls()).rows()
    found = [(sentence, as_json(dict(zip(keys, values, strict=True)))) for sentence, keys, values in rows]
    return pl.DataFrame(found, DOCUMENTS, orient="row")


def _in_cycles(rows: pl.DataFrame) -> np.ndarray:
    """Which words never reach a root, found by doubling the step up the tree."""
    sentence, position, head = (rows[name].to_numpy() for name in ("sentence", "position", "head"))
    size = head.size
    up = np.arange(size) + head - position
    inside = (head > 0) & (sentence.take(up, mode="clip") == sentence) & (up >= 0) & (up < size)
    up = np.append(np.where(inside, up, size), size)
    for _ in range(MAX_SENTENCE_WORDS.bit_length()):
        if up.min() == size:
            break
        up = up.take(up)
    return up[:-1] != size


def _tokens(words: Coded, rests: Coded) -> Coded:
    texts = words.distinct.with_columns(pl.when(pl.col(name) != "_").then(name) for name in ("lemma", "upos", "tag"))
    by_feature = [pl.when(pl.col("feats").str.contains(f)).then(pl.lit(t)) for f, t in _TAGS_BY_FEATURE.items()]
    if texts["tag"].null_count() > texts["feats"].null_count():  # lines that are no word lack both
        texts = texts.with_columns(tag=pl.coalesce("tag", *by_feature))
    kinds, entities = coded(rests.distinct["misc"].str.extract(r"(?:^|\|)(?i:ner|ne)=([^|]+)"))
    if entities.null_count() == len(entities):
        return replace(words, distinct=texts.with_columns(entity=_NO_TEXT).select(WORD_TEXTS))
    word, kind = words.codes, kinds.take(rests.codes)
    codes, examples = combined(word, kind)
    texts = texts[word[examples]].with_columns(entity=entities.gather(kind[examples]))
    return Coded(words.numbers, codes, texts.select(WORD_TEXTS))


def _glued(words: pl.DataFrame, ranges: pl.DataFrame) -> pl.DataFrame:
    """The words of a range such as "29-30 didn't" are written without spaces between them."""
    ends = pl.col("text").str.extract_groups(r"^(?<first>\d+)-(?<last>\d+)").struct.unnest()
    ranges = ranges.select("sentence", "unspaced", ends.cast(pl.Int32, strict=False)).drop_nulls()
    last = pl.min_horizontal(pl.col("last") + pl.col("unspaced"), pl.col("first") + 10)
    glued = ranges.select("sentence", position=pl.int_ranges("first", last, dtype=pl.Int32), glued=True)
    words = words.join(glued.explode("position").unique(), ["sentence", "position"], "left", maintain_order="left")
    return words.with_columns(joined=pl.col("joined") | pl.col("glued").is_not_null())
