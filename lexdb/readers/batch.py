"""What every reader is given, what it returns, and the checks that they share."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import polars as pl

MAX_SENTENCE_WORDS = 5_000
MAX_WORD_CHARACTERS = 2_000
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
# `start` counts characters within the sentence's text, and `offset`, for raw text, within the file.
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
    }
)
# `head` and `dep` are positions, from 1; 0 is the root, or something that is no word.
EDGES = pl.Schema({"sentence": pl.Int32, "head": pl.Int32, "dep": pl.Int32, "label": pl.String, "subtype": pl.String})
FAULTS = pl.Schema({"sentence": pl.Int32, "line": pl.Int64, "text": pl.String, "cause": pl.String})


@dataclass(frozen=True)
class Piece:
    """Whole sentences of one file, with the number of their first line and the characters before them."""

    text: str
    line: int = 1
    offset: int = 0


@dataclass(frozen=True)
class Batch:
    """The parses of some pieces. `part` is a piece's index, and `sentence` a row of `sentences`.

    A faulty sentence keeps its row, so that later ones keep their numbers, but has no tokens or edges.
    """

    sentences: pl.DataFrame
    tokens: pl.DataFrame
    edges: pl.DataFrame
    faults: pl.DataFrame = field(default_factory=FAULTS.to_frame)


def conform(frame: pl.DataFrame, schema: pl.Schema) -> pl.DataFrame:
    """Exactly the schema's columns, with nulls for those that a format lacks."""
    absent = [pl.lit(None, kind).alias(name) for name, kind in schema.items() if name not in frame.columns]
    return frame.with_columns(absent).select(pl.col(name).cast(kind) for name, kind in schema.items())


def lines_of(pieces: Sequence[Piece]) -> pl.DataFrame:
    """All lines as `part`, `line` and `text`. Each piece ends with a blank one."""
    texts = [piece.text.rstrip() + "\n\n" for piece in pieces]
    counts = np.array([text.count("\n") for text in texts])
    shift = np.array([piece.line for piece in pieces]) - (counts.cumsum() - counts)
    return pl.read_lines("".join(texts).encode(), name="text").with_columns(
        pl.col("text").str.strip_chars_end(" \r"),
        part=pl.Series(np.arange(len(pieces), dtype=np.int32).repeat(counts)),
        line=pl.Series(np.arange(counts.sum()) + shift.repeat(counts)),
    )


def numbered(opens: pl.Expr) -> pl.Expr:
    """The index of each row's sentence, given the rows that open one."""
    return (opens.cum_sum().cast(pl.Int32) - 1).alias("sentence")


def position_in_sentence() -> pl.Expr:
    """1, 2, 3... within each run of rows that share a sentence."""
    return (_since_sentence_start(pl.int_range(pl.len())) + 1).cast(pl.Int32)


def _since_sentence_start(total: pl.Expr) -> pl.Expr:
    opens = pl.col("sentence").ne_missing(pl.col("sentence").shift())
    return total - pl.when(opens).then(total).forward_fill()


def faults_where(rows: pl.DataFrame, wrong: pl.Expr, cause: str | pl.Expr) -> pl.DataFrame:
    """A fault for each wrong row. Rows without `line` or `text` take their sentence's."""
    said = pl.lit(cause) if isinstance(cause, str) else cause
    return conform(rows.filter(wrong).with_columns(cause=said), FAULTS)


def assemble(
    sentences: pl.DataFrame, tokens: pl.DataFrame, edges: pl.DataFrame, faults: Sequence[pl.DataFrame] = ()
) -> Batch:
    """Check a reader's rows, drop the parses of faulty sentences, and place each word in its sentence.

    `tokens` are in order, and may have `joined`: true where no space follows the word.
    """
    sentences = conform(sentences, SENTENCES)
    found = pl.concat([FAULTS.to_frame(), *faults, *_beyond_limits(sentences.height, tokens, edges)])
    if found.height:
        sound = ~pl.col("sentence").is_in(found["sentence"].implode())
        tokens, edges = tokens.filter(sound), edges.filter(sound)
        found = found.unique("sentence", keep="first").sort("sentence")
        found = found.with_columns(
            pl.col(name).fill_null(sentences[name].gather(found["sentence"])) for name in ("line", "text")
        ).with_columns(pl.col("text").fill_null(""))
    if "start" not in tokens.columns:
        sentences, tokens = _place_words(sentences, tokens)
    sentences = sentences.with_columns(pl.col("text").fill_null(""))
    return Batch(sentences, conform(tokens, TOKENS), conform(edges, EDGES), found)


def _beyond_limits(count: int, tokens: pl.DataFrame, edges: pl.DataFrame) -> list[pl.DataFrame]:
    lengths = pl.lit(pl.Series(np.bincount(tokens["sentence"].to_numpy(), minlength=max(count, 1))))
    length = lengths.gather(pl.col("sentence"))
    furthest = pl.max_horizontal("head", "dep")
    return [
        faults_where(
            tokens,
            pl.col("position") == MAX_SENTENCE_WORDS + 1,
            f"the sentence has more than {MAX_SENTENCE_WORDS:,} words; are sentence breaks missing?",
        ),
        faults_where(
            tokens,
            pl.col("form").str.len_chars() > MAX_WORD_CHARACTERS,
            f"a word has more than {MAX_WORD_CHARACTERS:,} characters",
        ),
        faults_where(
            edges,
            (furthest > length) | (pl.min_horizontal("head", "dep") < 0),
            pl.format(
                "head {} or dependent {} is out of range: the sentence has {} words; is it cut off?",
                "head",
                "dep",
                length,
            ),
        ),
    ]


def _place_words(sentences: pl.DataFrame, tokens: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Spell each sentence from its words, unless the file gives a text in which they can all be found."""
    spaced = pl.col("form") + " "
    if "joined" in tokens.columns:
        spaced = pl.when("joined").then("form").otherwise(spaced)
    width = pl.col("spaced").str.len_chars().cast(pl.Int64)
    tokens = tokens.with_columns(spaced=spaced).with_columns(start=_since_sentence_start(width.cum_sum() - width))
    spelt = (
        tokens.select(pl.col("sentence").set_sorted(), "spaced")
        .group_by("sentence", maintain_order=True)
        .agg(pl.col("spaced").str.join(""), first=pl.len())
        .with_columns(pl.col("spaced").str.strip_suffix(" "), last=pl.col("first").cum_sum())
        .with_columns(first=pl.col("last") - pl.col("first"), given=pl.lit(sentences["text"]).gather("sentence"))
    )
    texts = sentences["text"].clone().scatter(spelt["sentence"], spelt["spaced"])
    differing = spelt.filter(pl.col("given") != pl.col("spaced"))
    if differing.height:
        starts, forms, kept = tokens["start"].to_numpy(writable=True), tokens["form"].to_list(), {}
        for sentence, first, last, text in differing.select("sentence", "first", "last", "given").rows():
            if places := _find_words(text, forms[first:last]):
                starts[first:last], kept[sentence] = places, text
        texts = texts.scatter(list(kept), pl.Series(list(kept.values()), dtype=pl.String))
        tokens = tokens.with_columns(start=pl.Series(starts))
    return sentences.with_columns(text=texts), tokens


def _find_words(text: str, forms: list[str]) -> list[int] | None:
    places, cursor = [], 0
    for form in forms:
        if (place := text.find(form, cursor)) < 0:
            return None
        places.append(place)
        cursor = place + len(form)
    return places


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
