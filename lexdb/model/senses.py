"""Which senses of WordNet a noun could have where it stands.

>>> entries_for("They cut interest rates again.", 18, 23, "rate")
['they_cut_interest_rate', 'cut_interest_rate', 'interest_rate', 'they_cut_interest_rates', 'cut_interest_rates', \
'interest_rates', 'rate', 'rates']
"""

import re

import polars as pl

COMPOUND, LEMMA, FORM = range(3)
_BEFORE = re.compile(r"(?:[\w.']+[ -]){1,3}$")
_AFTER = re.compile(r" (?:of|in) (?:the )?\w+")


def entries_for(text: str, start: int, end: int, lemma: str) -> list[str]:
    """Compounds that the word ends or begins, the longest first; then its lemma; then the word as written."""
    form, lemma = text[start:end].lower().replace(" ", "_"), lemma.replace(" ", "_")
    lemma = (
        lemma if lemma.islower() else lemma.lower().removesuffix("s")
    )  # the parser leaves a capitalised word as it is
    before, after = _BEFORE.search(text, max(start - 50, 0), start), _AFTER.match(text, end)
    words = re.split("[ -]", before[0].lower())[:-1] if before else []
    compounds = ["_".join([*words[n:], last]) for last in dict.fromkeys((lemma, form)) for n in range(len(words))]
    return [*([lemma + after[0].lower().replace(" ", "_")] if after else []), *compounds, lemma, form]


def candidates(nouns: pl.DataFrame, senses: pl.DataFrame) -> pl.DataFrame:
    """The rows of `senses` for each `row` of `nouns` (text, start, end, lemma, named), with how they were `found`.

    A name has only the senses that WordNet spells with a capital; failing those, a long one has its last word's.
    """
    offered = pl.Series(
        [entries_for(*noun) for noun in nouns.select("text", "start", "end", "lemma").iter_rows()],
        dtype=pl.List(pl.String),
    )
    named, last = pl.col("named"), pl.col("entry").list.last()
    rows = nouns.select("named", entry=offered).with_row_index("row")
    rows = rows.with_columns(
        entry=pl.when(named).then(pl.concat_list(last, last.str.extract(r"_([^_]+?)\.?$"))).otherwise("entry")
    )
    rows = rows.with_columns(left=pl.int_ranges(pl.col("entry").list.len(), 0, -1)).explode("entry", "left")
    found = pl.when(pl.col("left") > 2).then(COMPOUND).when(pl.col("left") == 2).then(LEMMA).otherwise(FORM)
    rows = rows.with_columns(found=found).join(senses, "entry", maintain_order="left_right")
    rows = rows.filter(~named | (pl.col("proper") == (pl.col("found") == LEMMA)))
    first = pl.col("left") == pl.col("left").max().over("row")
    rows = rows.filter(first | ~named & (pl.col("found") != COMPOUND))
    return rows.unique(["row", "synset"], keep="first", maintain_order=True).drop("left")
