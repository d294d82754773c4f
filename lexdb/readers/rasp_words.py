"""The words of RASP's text output: how they are written, and where in its sentence each one stands."""

import polars as pl

from lexdb import morphology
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
        pl.concat(grs.select("part", "sentence", field=end, position=f"{end}_at") for end in ("head", "dep"))
        .drop_nulls()
        .filter((pl.col("sentence").cast(pl.Int64) * 2**32 + pl.col("position")).is_first_distinct())
        .join(spellings.drop("position"), "field")
        # Older versions write word forms. Where there are affixes, every stem is a lemma.
        .with_columns(lemma=pl.when(pl.col("affix").is_not_null().any().over("part")).then("stem"))
    )
    listed = _with_dropped_quotes(listed, mentioned)
    tokens = listed.join(mentioned, ["sentence", "position"], "left", maintain_order="left").select(
        "sentence", "position", "form", "lemma", tag=pl.coalesce("tag", "listed_tag")
    )
    unlisted = mentioned.filter(~_of_sentences(listed))
    if unlisted.is_empty():
        return tokens
    forms = [morphology.inflect(*word) for word in unlisted.select("stem", "affix", "tag").rows()]
    unlisted = with_gaps(unlisted.with_columns(form=pl.Series(forms)).select(tokens.columns))
    return pl.concat([tokens, unlisted]).sort("sentence", "position")


def _of_sentences(rows: pl.DataFrame) -> pl.Expr:
    return pl.col("sentence").is_in(rows["sentence"].unique().implode())


def _with_dropped_quotes(listed: pl.DataFrame, mentioned: pl.DataFrame) -> pl.DataFrame:
    """RASP leaves unbalanced quotes out of a header but still counts them. Put them back."""
    plain = mentioned.filter(pl.col("affix").is_null(), _of_sentences(listed)).select("sentence", "position", "stem")
    misplaced = plain.join(listed, ["sentence", "position"], "left").filter(
        pl.col("form").str.to_lowercase().ne_missing(pl.col("stem").str.to_lowercase())
    )
    if misplaced.is_empty():
        return listed
    anchors = mentioned.filter(_of_sentences(misplaced)).sort("position")
    by_sentence = anchors.select("sentence", "position", "stem", "affix").rows_by_key("sentence")
    rows = []
    flawed = listed.filter(_of_sentences(misplaced))
    for sentence, words in flawed.drop("position").rows_by_key("sentence").items():
        settled = 0
        for position, stem, affix in by_sentence[sentence]:
            if position <= len(words) and words[position - 1][0] == stem and not affix:
                settled = position
                continue
            earlier = range(min(position, len(words)), max(settled, position - _MOST_DROPPED - 1), -1)
            found = next((n for n in earlier if morphology.spells(words[n - 1][0], stem, affix)), position)
            words[found - 1 : found - 1] = [(DROPPED_QUOTE, None)] * (position - found)
            settled = position
        rows += [(sentence, position, *word) for position, word in enumerate(words, 1)]
    restored = pl.DataFrame(rows, listed.schema, orient="row")
    return listed.filter(~_of_sentences(misplaced)).merge_sorted(restored.sort("sentence", "position"), "sentence")
