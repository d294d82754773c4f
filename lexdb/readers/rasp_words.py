"""The words of RASP's text output: how they are written, and where in its sentence each one stands."""

from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter

import numpy as np
import polars as pl

from lexdb.base import morphology
from lexdb.readers.batch import position_in_sentence, with_gaps

DROPPED_QUOTE = '"'
HEADER_END = r"\) -?\d+ ;[^|]*$"
_MOST_DROPPED = 3
_FIELD = r"(?:\|(?:\\.|[^|\\])*\||\\.|[^\s|\\])+"
_PLAIN_FIELD = r"(?:\|[^\s|\\<\x{feff}]+\||[^\s|\\<\x{feff}]+)"
_NUMBERED = r"^(?<word>.+):(?<position>\d{1,8})(?:_(?<tag>[^_]+))?$"
_UNNUMBERED = r"^(?<word>.+)_(?<tag>[A-Z&][A-Z0-9$@%]*|[^\w\s])$"
_AFFIX = r"\+(s|ed|en|ing|)$"


def fields_of(text: pl.Expr) -> pl.Expr:
    """Most lines have no escape or markup, nor a space within bars, and can simply be split."""
    plain = text.str.contains(rf"^{_PLAIN_FIELD}(?: {_PLAIN_FIELD})*$")
    unquoted = pl.element().str.replace_all(r"\\(.)|\||</?w>|\x{feff}", "${1}")
    others = pl.when(~plain).then(text).str.extract_all(_FIELD).list.eval(unquoted)
    return pl.when(plain).then(text.str.replace_all("|", "", literal=True).str.split(" ")).otherwise(others)


def split_fields(fields: pl.Series) -> pl.DataFrame:
    """Split each distinct field into `stem`, `affix`, `position` and `tag`."""
    field = pl.col("field")
    with_number, without = field.str.extract_groups(_NUMBERED), field.str.extract_groups(_UNNUMBERED)
    word = pl.col("word")
    return (
        fields.to_frame("field")
        .with_columns(a=with_number, b=without)
        .select(
            field,
            word=pl.coalesce(pl.col("a").struct["word"], pl.col("b").struct["word"], field),
            position=pl.col("a").struct["position"].cast(pl.Int32),
            tag=pl.coalesce(pl.col("a").struct["tag"], pl.col("b").struct["tag"]),
        )
        .with_columns(
            affix=pl.when(word.str.len_chars() > 1).then(word.str.extract(_AFFIX)),
            stem=word.str.replace(f"(.){_AFFIX}", "${1}"),
        )
    )


def header_words(headers: pl.DataFrame) -> pl.DataFrame:
    """The words of each header. They are split like those of relations only if all of them are tagged."""
    inner = pl.col("text").str.replace(HEADER_END, "").str.strip_prefix("(")
    fields = (
        headers.filter(~pl.col("stray"))
        .select("sentence", field=fields_of(inner))
        .explode("field")
        .with_columns(position=position_in_sentence())
    )
    split = split_fields(fields["field"].filter(fields["field"].str.contains("_")).unique())
    fields = fields.join(split.drop("position"), "field", "left", maintain_order="left")
    tagged = pl.col("tag").is_not_null().all().over("sentence")
    return fields.select(
        "sentence",
        "position",
        form=pl.when(tagged).then("stem").otherwise("field"),
        listed_tag=pl.when(tagged).then("tag"),
    )


def locate_unnumbered(grs: pl.DataFrame, listed: pl.DataFrame, spellings: pl.DataFrame) -> pl.DataFrame:
    """Find words that carry no position in the header. Of repeated words, take the closest pair."""
    loose = grs.with_row_index("row").filter(pl.col("head_at").is_null().all().over("sentence"))
    loose = loose.filter(pl.col("dep_at").is_null().all().over("sentence"))
    if loose.is_empty():
        return grs
    forms = dict(listed.join(loose, "sentence", "semi", maintain_order="left").group_by("sentence").agg("form").rows())
    parts = {field: (stem, affix) for field, stem, affix in spellings.select("field", "stem", "affix").rows()}

    def places(sentence: int, field: str | None) -> list[int | None]:
        words = enumerate(forms.get(sentence, []), 1)
        found: list[int | None] = [n for n, form in words if field and morphology.spells(form, *parts[field])]
        return found or [None]

    def distance(pair: tuple[int | None, int | None]) -> int:
        return abs((pair[0] or 0) - (pair[1] or 0)) or len(forms) + 10_000

    pairs = [
        min(((h, d) for h in places(sentence, head) for d in places(sentence, dep)), key=distance)
        for sentence, head, dep in loose.select("sentence", "head", "dep").rows()
    ]
    return grs.with_columns(
        grs[name].clone().scatter(loose["row"], pl.Series([pair[n] for pair in pairs], dtype=pl.Int32))
        for n, name in enumerate(("head_at", "dep_at"))
    )


def tokens_of(grs: pl.DataFrame, listed: pl.DataFrame, spellings: pl.DataFrame) -> pl.DataFrame:
    mentioned = (
        pl.concat(grs.select("part", "sentence", code=f"{end}_code", position=f"{end}_at") for end in ("head", "dep"))
        .drop_nulls()
        .filter((pl.col("sentence").cast(pl.Int64) * 2**32 + pl.col("position")).is_first_distinct())
    )
    mentioned = mentioned.hstack(spellings.select("stem", "affix", "tag")[mentioned["code"]])
    # Older versions write word forms. Where there are affixes, every stem is a lemma.
    affixed = mentioned["part"].filter(mentioned["affix"].is_not_null()).unique()
    mentioned = mentioned.with_columns(lemma=pl.when(pl.col("part").is_in(affixed.implode())).then("stem"))
    has_header = np.isin(mentioned["sentence"], listed["sentence"], kind="table")
    mentioned, unlisted = mentioned.filter(has_header), mentioned.filter(~has_header)
    listed = _with_dropped_quotes(listed, mentioned)
    rows = _rows_in(listed, mentioned)
    mentions = pl.repeat(None, listed.height, dtype=pl.UInt32, eager=True)
    mentions.scatter(rows.drop_nulls(), rows.is_not_null().arg_true())
    tokens = listed.hstack(mentioned.select("lemma", "tag")[mentions]).select(
        "sentence", "position", "form", "lemma", tag=pl.coalesce("tag", "listed_tag")
    )
    if unlisted.is_empty():
        return tokens
    forms = [morphology.inflect(*word) for word in unlisted.select("stem", "affix", "tag").rows()]
    unlisted = with_gaps(unlisted.with_columns(form=pl.Series(forms)).select(tokens.columns))
    return pl.concat([tokens, unlisted]).sort("sentence", "position")


def _rows_in(listed: pl.DataFrame, mentioned: pl.DataFrame) -> pl.Series:
    """The row of each mentioned word, or null if its header is too short."""
    sentence, position, sizes = mentioned["sentence"], mentioned["position"], np.bincount(listed["sentence"])
    rows = pl.Series((sizes.cumsum() - sizes).take(sentence)) + position - 1
    return rows.set(~position.is_between(1, pl.Series(sizes.take(sentence))), None)


def _with_dropped_quotes(listed: pl.DataFrame, mentioned: pl.DataFrame) -> pl.DataFrame:
    """RASP leaves unbalanced quotes out of a header but still counts them. Put them back."""
    plain = mentioned.with_columns(form=listed["form"].gather(_rows_in(listed, mentioned))).filter(
        pl.col("affix").is_null(), pl.col("form").ne_missing(pl.col("stem"))
    )
    misplaced = plain.filter(pl.col("form").str.to_lowercase().ne_missing(pl.col("stem").str.to_lowercase()))
    if misplaced.is_empty():
        return listed
    flawed = pl.col("sentence").is_in(misplaced["sentence"].unique().implode())
    anchors = mentioned.filter(flawed).sort("sentence", "position").select("sentence", "position", "stem", "affix")
    headers = listed.with_row_index().filter(flawed).group_by("sentence", maintain_order=True)
    copies = np.ones(listed.height, dtype=np.intp)  # of each row: all but the last become quotes
    for (first, forms), (_, own) in zip(
        headers.agg(pl.first("index"), "form").drop("sentence").rows(),
        groupby(zip(*map(pl.Series.to_list, anchors), strict=True), itemgetter(0)),
        strict=True,
    ):
        for before in _quotes_among(forms, own):
            copies[first + before] += 1
    listed = listed[np.arange(listed.height).repeat(copies)]
    quote = pl.repeat(True, listed.height, eager=True).scatter(copies.cumsum() - 1, False)
    return listed.with_columns(
        position=position_in_sentence(),
        form=pl.when(quote).then(pl.lit(DROPPED_QUOTE)).otherwise("form"),
        listed_tag=pl.when(~quote).then("listed_tag"),
    )


def _quotes_among(forms: list[str], anchors: Iterable[tuple[int, int, str, str | None]]) -> list[int]:
    """For each dropped quote, the index of the header's word that it stood before."""
    quotes: list[int] = []
    settled = 0  # how many words of the header have their places
    for _, position, stem, affix in anchors:
        expected = position - len(quotes)
        if not affix and 0 < expected <= len(forms) and forms[expected - 1] == stem:
            settled = expected
            continue
        earlier = range(min(expected, len(forms)), max(settled, expected - _MOST_DROPPED - 1), -1)
        settled = next((n for n in earlier if morphology.spells(forms[n - 1], stem, affix)), expected)
        quotes += [settled - 1] * (expected - settled)
    return quotes
