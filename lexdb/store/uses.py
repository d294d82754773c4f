"""A verb use's row. Its arguments and its relations are each one text: a line for each, with tabs between the columns.

PostgreSQL stores such a text several times as fast as it does arrays. The views of sql/views.sql take it apart.
"""

import numpy as np
import polars as pl

from lexdb.coded import coded
from lexdb.columns import as_text, cut_up
from lexdb.grammar import Analysis

ARGUMENTS = ["slot", "head", "entity", "adjunct", "start", "end"]
RELATIONS = ["relation", "subtype", "dependent"]


def packed(analysis: Analysis) -> pl.DataFrame:
    """The rows, with `sentence` and `position` in place of their identifiers."""
    verbs = analysis.uses["word"].to_numpy()

    def lines(rows: pl.DataFrame, columns: list[str]) -> pl.Series:
        text, cuts = as_text(rows.select(columns), "\t", "\n")
        return pl.Series(cut_up(text, cuts[np.append(np.searchsorted(rows["word"].to_numpy(), verbs), rows.height)]))

    rows = analysis.uses.drop("word", "particle").rename({"start": "verb_start", "end": "verb_end"})
    rows = rows.with_columns(
        arguments=lines(analysis.arguments.cast({"adjunct": pl.UInt8}), ARGUMENTS),
        relations=lines(analysis.grs, RELATIONS),
    )
    # A verb's uses then lie together, which makes them quicker to index and to read.
    return rows[np.argsort(coded(rows["verb"])[0], kind="stable")]


def arguments_of(uses: pl.DataFrame) -> pl.DataFrame:
    """A row for each argument of some stored uses: their other columns, and `slot`, `head`, `entity` and `adjunct`."""
    owners = np.arange(uses.height).repeat(uses["arguments"].str.count_matches("\n", literal=True).to_numpy())
    kinds = {"slot": pl.String, "head": pl.String, "entity": pl.String, "adjunct": pl.UInt8}
    text = "\t".join(ARGUMENTS) + "\n" + uses["arguments"].str.join("").item()
    found = pl.read_csv(text.encode(), separator="\t", quote_char=None, columns=list(kinds), schema_overrides=kinds)
    return uses.drop("arguments")[owners].hstack(
        found.with_columns(pl.col("head").fill_null(""), pl.col("adjunct") > 0)
    )
