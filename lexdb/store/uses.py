"""A verb use's row. Its arguments and its relations are each one text: a line for each, with tabs between the columns.

As rows of their own they would make the database 1.7 times as large. The views of sql/views.sql take the texts apart.
"""

import numpy as np
import polars as pl

from lexdb.base.columns import as_arrow, run_together
from lexdb.grammar import Analysis
from lexdb.store.ids import USES_PER_SENTENCE
from lexdb.store.sender import Sender

ARGUMENTS = ["slot", "head", "entity", "adjunct", "start", "end", "phrase_start", "phrase_end"]  # 0.5.0 stored six
RELATIONS = ["relation", "subtype", "dependent"]


def packed(analysis: Analysis) -> pl.DataFrame:
    """The rows, with `sentence` and `position` for identifiers. A verb's lie together, to be quicker to read."""
    uses = analysis.uses
    rows = uses.with_columns(
        arguments=_lines(uses, analysis.arguments.cast({"adjunct": pl.Int8}), ARGUMENTS),
        relations=_lines(uses, analysis.grs, RELATIONS),
    )
    return rows.drop("word").rename({"start": "verb_start", "end": "verb_end"}).sort("verb", maintain_order=True)


def packed_nouns(analysis: Analysis) -> pl.DataFrame:
    """The same for the nouns that name events."""
    nouns = analysis.nominals
    rows = nouns.with_columns(arguments=_lines(nouns, analysis.nominal_arguments.cast({"adjunct": pl.Int8}), ARGUMENTS))
    return rows.drop("word", "lemma").rename({"start": "noun_start", "end": "noun_end"})


def _lines(owners: pl.DataFrame, rows: pl.DataFrame, columns: list[str]) -> pl.Series:
    line = pl.concat_str([pl.col(name).cast(pl.String).fill_null("") for name in columns], separator="\t") + "\n"
    sizes = np.diff(rows["word"].to_numpy().searchsorted(owners["word"].to_numpy(), "right"), prepend=0)
    return pl.Series(run_together(as_arrow(rows.select(line).to_series()), np.arange(rows.height), sizes))


def write(
    sender: Sender, corpus_id: int, sentence_ids: pl.Series, uses: pl.DataFrame, table: str = "verb_use"
) -> pl.DataFrame:
    """Store and return the uses of the sentences that have an identifier above 0."""
    ids = sentence_ids.gather(uses["sentence"]) * USES_PER_SENTENCE + uses["position"]
    rows = uses.drop("sentence", "position").with_columns(id=ids).filter(ids > 0)
    sender.copy(table, rows, corpus_id=corpus_id)
    return rows


def arguments_of(uses: pl.DataFrame) -> pl.DataFrame:
    """A row for each argument of some stored uses: their other columns, and those of ARGUMENTS."""
    owners = np.arange(uses.height).repeat(uses["arguments"].str.count_matches("\n", literal=True).to_numpy())
    kinds = {"slot": pl.String, "head": pl.String, "entity": pl.String, "adjunct": pl.UInt8}
    kinds |= {"start": pl.Int32, "end": pl.Int32}
    text = "\t".join(ARGUMENTS) + "\n" + uses["arguments"].str.join("").item()
    found = pl.read_csv(text.encode(), separator="\t", quote_char=None, schema_overrides=kinds)
    return uses.drop("arguments")[owners].hstack(
        found.with_columns(pl.col("head").fill_null(""), pl.col("adjunct") > 0)
    )
