"""A verb use's row. Its arguments and its relations are each one text: a line for each, with tabs between the columns.

PostgreSQL stores such a text several times as fast as it does arrays. The views of sql/views.sql take it apart.
"""

import numpy as np
import polars as pl
import pyarrow
import pyarrow.compute

from lexdb.grammar import Analysis
from lexdb.labels import Columns, Labels, as_lines
from lexdb.store import bulk, queries
from lexdb.store.connection import Connection

ARGUMENTS = ["slot", "head", "entity", "adjunct", "start", "end"]
RELATIONS = ["relation", "subtype", "dependent"]


def packed(analysis: Analysis) -> tuple[pyarrow.Table, pyarrow.Table]:
    """The rows, with `sentence` and `position` in place of their identifiers; and their arguments' heads, to count."""
    uses, arguments = analysis.uses, analysis.arguments
    verbs, heads = uses["verb"], arguments["head"].compact()
    last = uses["word"].max(initial=0)
    sizes = [np.bincount(rows["word"], minlength=last + 1)[uses["word"]] for rows in (arguments, analysis.grs)]
    rows = {name: uses[name] for name in ("sentence", "position", "scf", "clutter", "passive")}
    rows |= {"verb_start": uses["start"], "verb_end": uses["end"], "verb": verbs.to_arrow()}
    rows |= {"lemma": uses["lemma"].compact().to_arrow(), "tense": uses["tense"].to_arrow()}
    rows["arguments"] = _lines(arguments | {"head": heads}, ARGUMENTS, sizes[0])
    rows["relations"] = _lines(analysis.grs, RELATIONS, sizes[1])
    owners = np.arange(sizes[0].size).repeat(sizes[0])
    counted = {"verb": verbs[owners], "slot": arguments["slot"].compact(), "head": heads}
    return (
        # In the order of their index, the uses are quicker to store and to read.
        pyarrow.table(rows).take(np.argsort(_ranks(verbs), kind="stable")),
        pyarrow.table({"sentence": uses["sentence"][owners]} | {name: c.to_arrow() for name, c in counted.items()}),
    )


def _ranks(labels: Labels) -> np.ndarray:
    """In the narrowest type, which NumPy sorts by radix."""
    ranks = pyarrow.compute.rank(labels.values).to_numpy()
    return ranks.astype(np.min_scalar_type(ranks.size)).take(labels.codes)


def _lines(rows: Columns, names: list[str], sizes: np.ndarray) -> pyarrow.Array:
    return as_lines([c if isinstance(c := rows[name], Labels) else Labels.numerals(c) for name in names], sizes)


def stored_uses(connection: Connection, corpus_id: int) -> pl.DataFrame:
    return bulk.fetch_millions(connection, queries.statement("corpus.uses"), {"corpus": corpus_id})


def arguments_of(uses: pl.DataFrame) -> pl.DataFrame:
    """A row for each argument of some stored uses: their other columns, and `slot`, `head`, `entity` and `adjunct`."""
    owners = np.arange(uses.height).repeat(uses["arguments"].str.count_matches("\n", literal=True).to_numpy())
    kinds = {"slot": pl.String, "head": pl.String, "entity": pl.String, "adjunct": pl.UInt8}
    text = "\t".join(ARGUMENTS) + "\n" + uses["arguments"].str.join("").item()
    found = pl.read_csv(text.encode(), separator="\t", quote_char=None, columns=list(kinds), schema_overrides=kinds)
    return uses.drop("arguments")[owners].hstack(
        found.with_columns(pl.col("head").fill_null(""), pl.col("adjunct") > 0)
    )
