"""What every reader is given, what it returns, and the checks that they share."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import polars as pl

from lexdb.base.coded import Coded
from lexdb.readers import spelling

MAX_SENTENCE_WORDS = 5_000
MAX_WORD_CHARACTERS = 2_000
MAX_CONJUNCTS = 300  # every verb of a list shares every noun of another, so the rows grow with the square of this
TOO_MANY_CONJUNCTS = f"the sentence has more than {MAX_CONJUNCTS} conjuncts; is it a list, and not prose?"
GAP = "…"  # stands for a word that a format without a token list never mentions

# `scheme` is "dependency" (UD, Stanford or spaCy labels), "rasp" (GRs, CLAWS tags) or "ccg" (GRs, Penn tags).
SENTENCES = pl.Schema(
    {
        "part": pl.Int32,
        "line": pl.Int64,
        "scheme": pl.String,
        "document": pl.String,
        "sent_id": pl.String,
        "text": pl.String,
    }
)
# `start` counts characters within the sentence's text, which for raw text is the cleaned one.
# There the word as it was written runs from `offset` up to `stop` within the file.
TOKENS = pl.Schema(
    {
        "sentence": pl.Int32,
        "position": pl.Int32,
        "form": pl.String,
        "lemma": pl.String,
        "tag": pl.String,
        "upos": pl.String,
        "entity": pl.String,
        "start": pl.Int32,
        "offset": pl.Int64,
        "stop": pl.Int64,
    }
)
# `head` and `dep` are positions, from 1; 0 is the root, or something that is no word.
EDGES = pl.Schema({"sentence": pl.Int32, "head": pl.Int32, "dep": pl.Int32, "label": pl.String, "subtype": pl.String})
WORD_TEXTS, EDGE_TEXTS = ["form", "lemma", "tag", "upos", "entity"], ["label", "subtype"]
FAULTS = pl.Schema({"sentence": pl.Int32, "line": pl.Int64, "text": pl.String, "cause": pl.String})
DOCUMENTS = pl.Schema({"sentence": pl.Int32, "metadata": pl.String})
_NO_FAULTS = FAULTS.to_frame()


@dataclass(frozen=True)
class Piece:
    """Whole sentences of one file in UTF-8, with their first line's number and, in raw text, their place."""

    data: bytes
    line: int = 1
    offset: int = 0
    metadata: str | None = None  # of the whole file, as JSON, with its first piece
    text_column: str = "text"  # of JSON lines

    @cached_property
    def text(self) -> str:
        return self.data.decode()


@dataclass(frozen=True)
class Batch:
    """The parses of some pieces. `part` is a piece's index, and `sentence` a row of `sentences`.

    A faulty sentence keeps its row, so that later ones keep their numbers, but has no tokens or edges.
    `documents` has the sentences that open a record or a document with metadata, which is JSON or null.
    """

    sentences: pl.DataFrame
    words: Coded
    links: Coded
    faults: pl.DataFrame = field(default_factory=FAULTS.to_frame)
    documents: pl.DataFrame = field(default_factory=DOCUMENTS.to_frame)

    @cached_property
    def lengths(self) -> np.ndarray:
        """The number of words in each sentence."""
        return np.bincount(self.words["sentence"], minlength=self.sentences.height)

    @cached_property
    def tokens(self) -> pl.DataFrame:
        """The words, spelt out."""
        return conform(self.words.whole(), TOKENS).with_columns(pl.col("form").fill_null(""))

    @cached_property
    def edges(self) -> pl.DataFrame:
        """The links, spelt out."""
        return conform(self.links.whole(), EDGES)


def conform(frame: pl.DataFrame, schema: pl.Schema) -> pl.DataFrame:
    """Exactly the schema's columns, with nulls for those that a format lacks."""
    absent = [pl.lit(None, kind).alias(name) for name, kind in schema.items() if name not in frame.columns]
    return frame.with_columns(absent).select(pl.col(name).cast(kind) for name, kind in schema.items())


def lines_of(pieces: Sequence[Piece]) -> pl.DataFrame:
    """All lines as `part`, `line` and `text`. Each piece ends with a blank one."""
    texts = [piece.data.rstrip() + b"\n\n" for piece in pieces]
    counts = np.array([np.count_nonzero(np.frombuffer(text, np.uint8) == ord("\n")) for text in texts])
    shift = np.array([piece.line for piece in pieces]) - (counts.cumsum() - counts)
    return pl.read_lines(b"".join(texts), name="text").with_columns(
        pl.col("text").str.strip_chars_end(" \r"),
        part=pl.Series(np.arange(len(pieces), dtype=np.int32).repeat(counts)),
        line=pl.Series(np.arange(counts.sum()) + shift.repeat(counts)),
    )


def numbered(opens: pl.Expr) -> pl.Expr:
    """The index of each row's sentence, given the rows that open one."""
    return (opens.cum_sum().cast(pl.Int32) - 1).alias("sentence")


def position_in_sentence() -> pl.Expr:
    """1, 2, 3... within each run of rows that share a sentence."""
    row, opens = pl.int_range(pl.len()), pl.col("sentence").ne_missing(pl.col("sentence").shift())
    return (row - pl.when(opens).then(row).forward_fill() + 1).cast(pl.Int32)


def faults_where(rows: pl.DataFrame, wrong: pl.Expr | np.ndarray, cause: str | pl.Expr) -> pl.DataFrame:
    """A fault for each wrong row. Rows without `line` or `text` take their sentence's."""
    if isinstance(wrong, np.ndarray) and not wrong.any():
        return _NO_FAULTS
    said = pl.lit(cause) if isinstance(cause, str) else cause
    return conform(rows.filter(wrong).with_columns(cause=said), FAULTS)


def assemble(
    sentences: pl.DataFrame,
    tokens: pl.DataFrame | Coded,
    edges: pl.DataFrame | Coded,
    faults: Sequence[pl.DataFrame] = (),
) -> Batch:
    """Check a reader's rows, drop the parses of faulty sentences, and place each word in its sentence.

    `tokens` are in order, and may have `joined`: true where no space follows the word.
    """
    sentences = conform(sentences, SENTENCES)
    words, links = _coded(tokens, WORD_TEXTS), _coded(edges, EDGE_TEXTS)
    found = pl.concat([*faults, *_beyond_limits(sentences.height, words, links)])
    if found.height:
        words, links = (rows.where(~np.isin(rows["sentence"], found["sentence"].to_numpy())) for rows in (words, links))
        found = found.unique("sentence", keep="first").sort("sentence")
        found = found.with_columns(
            pl.col(name).fill_null(sentences[name].gather(found["sentence"])) for name in ("line", "text")
        ).with_columns(pl.col("text").fill_null(""))
    if "start" not in words.numbers.columns:
        texts, starts = spelling.placed(sentences["text"], words)
        sentences, words = sentences.with_columns(text=texts), replace(words, numbers=words.numbers.hstack([starts]))
    sentences = sentences.with_columns(pl.col("text").fill_null(""))
    return Batch(sentences, _conformed(words, TOKENS), _conformed(links, EDGES), found)


def _coded(rows: pl.DataFrame | Coded, texts: Sequence[str]) -> Coded:
    if isinstance(rows, Coded):
        return rows
    return Coded.of(rows.with_columns(conform(rows, pl.Schema(dict.fromkeys(texts, pl.String)))), texts)


def _conformed(rows: Coded, schema: pl.Schema) -> Coded:
    """An empty text is none."""
    numbers = pl.Schema({name: kind for name, kind in schema.items() if kind != pl.String})
    return Coded(
        conform(rows.numbers, numbers), rows.codes, rows.distinct.select(pl.when(pl.all() != "").then(pl.all()))
    )


def _beyond_limits(count: int, words: Coded, links: Coded) -> list[pl.DataFrame]:
    length = np.bincount(words["sentence"], minlength=count).astype(np.int32).take(links["sentence"])
    head, dep = links["head"], links["dep"]
    joined = links.each(pl.col("label").str.contains("(?i)^conj").fill_null(False))
    conjuncts = np.unique(links["sentence"][joined].astype(np.int64) << 32 | dep[joined].clip(0)) >> 32
    crowded = np.bincount(conjuncts, minlength=count) > MAX_CONJUNCTS
    return [
        faults_where(pl.DataFrame({"sentence": np.arange(count)}), crowded, TOO_MANY_CONJUNCTS),
        faults_where(
            words.numbers,
            words["position"] == MAX_SENTENCE_WORDS + 1,
            f"the sentence has more than {MAX_SENTENCE_WORDS:,} words; are sentence breaks missing?",
        ),
        faults_where(
            words.numbers,
            words.each(pl.col("form").str.len_chars().fill_null(0) > MAX_WORD_CHARACTERS),
            f"a word has more than {MAX_WORD_CHARACTERS:,} characters",
        ),
        faults_where(
            links.numbers.hstack([pl.Series("length", length)]),
            (np.fmax(head, dep) > length) | (np.fmin(head, dep) < 0),
            pl.format(
                "head {} or dependent {} is out of range: the sentence has {} words; is it cut off?",
                "head",
                "dep",
                "length",
            ),
        ),
    ]


def with_gaps(mentioned: pl.DataFrame) -> pl.DataFrame:
    """Complete a token list that is known only from the words that relations mention."""
    last = pl.col("position").max().clip(0, MAX_SENTENCE_WORDS + 1)
    return (
        mentioned.group_by("sentence")
        .agg(last)
        .with_columns(position=pl.int_ranges(1, pl.col("position") + 1, dtype=pl.Int32))
        .explode("position")
        .join(mentioned.unique(["sentence", "position"], keep="first"), ["sentence", "position"], "left")
        .with_columns(pl.col("form").fill_null(GAP))
        .sort("sentence", "position")
    )
