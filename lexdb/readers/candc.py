"""What C&C's two text printers share: blocks of lines, each with a `<c>` line of tagged words last."""

from collections.abc import Sequence

import polars as pl

from lexdb.readers.batch import Piece, faults_where, lines_of, numbered, position_in_sentence


def blocks(pieces: Sequence[Piece]) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The sentences, and their lines with `tagged` true for the `<c>` line.

    A failed parse may be only a blank line, so each further blank line between two blocks counts as
    a sentence, except the one that `generate` prints before a failure's `<c>` line.
    """
    text, blank, tagged = pl.col("text"), pl.col("blank"), pl.col("tagged")
    lines = (
        lines_of(pieces)
        .filter(~text.str.contains(r"^#(\s|$)"))
        .with_columns(blank=text == "", tagged=text.str.starts_with("<c>"))
    )
    begun = pl.col("part").eq_missing(pl.when(~blank, text != "<c>").then("part").forward_fill())
    lines = lines.filter(begun)
    failure = blank & blank.shift() & ~tagged.shift(-1)
    opens = (~blank & (blank | tagged).shift().fill_null(True)) | failure.fill_null(False)
    lines = lines.with_columns(numbered(opens), opens=opens)
    return lines.filter("opens").select("part", "line"), lines.filter(~blank)


def tagged_words(lines: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The words of the `<c>` lines, with their `category`, and the faults among them.

    A word has six fields (word, lemma, tag, chunk, entity, category) or three (word, tag, category).
    A bar within a word is not escaped, so fields are counted from the right.
    """
    fields, size, full = pl.col("fields"), pl.col("fields").list.len(), pl.col("width") >= 6
    tagged = lines.filter("tagged", pl.col("text") != "<c>")
    words = (
        tagged.select("sentence", "line", word=pl.col("text").str.slice(4).str.split(" "))
        .explode("word")
        .filter(pl.col("word") != "")
        .with_columns(fields=pl.col("word").str.replace("\ufeff", "", literal=True).str.split("|"))
        .with_columns(width=size.min().over("sentence"), usual=size.first().over("sentence"))
    )
    cut_off = pl.col("width") < pl.when(pl.col("usual") >= 6).then(6).otherwise(3)
    faults = faults_where(
        words.rename({"word": "text"}),
        cut_off & (size == pl.col("width")) | pl.col("width").is_in([4, 5]),
        "each word of a <c> line needs 3 or 6 fields; is it cut off?",
    )

    def field(n: int) -> pl.Expr:
        return fields.list.get(n, null_on_oob=True)

    barred = pl.when(size > pl.col("width")).then(fields)
    form = barred.list.head(pl.when(full).then((size - 4) // 2).otherwise(size - 2)).list.join("|")
    return words.select(
        "sentence",
        "line",
        position=position_in_sentence(),
        form=pl.coalesce(form, field(0)),
        lemma=pl.when(size == 6).then(field(1)),
        tag=pl.when(full).then(field(-4)).otherwise(field(-2)),
        entity=pl.when(full).then(field(-2)),
        category=field(-1),
    ), faults
