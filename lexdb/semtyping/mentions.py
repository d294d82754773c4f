"""The arguments of a batch of new text, with all that is needed to type them and to point at them."""

import polars as pl

from lexdb import grammar
from lexdb.grammar.fillers import filler
from lexdb.readers.batch import Batch


def mentions(batch: Batch) -> pl.DataFrame:
    """A row for each argument. `id` is its verb's, and `dep`, `first` and `last` are rows of `tokens`, from 1."""
    analysis = grammar.analyse(batch)
    return mentions_of(batch, analysis.uses, analysis.arguments)


def mentions_of(batch: Batch, uses: pl.DataFrame, arguments: pl.DataFrame) -> pl.DataFrame:
    """The same for those of some arguments that belong to these uses."""
    rows = arguments.join(uses.select("word", "sentence", "verb", "lemma", "scf"), "word", maintain_order="left")
    return rows.rename({"word": "id"}).with_columns(
        filler(), sentence_text=batch.sentences["text"].gather(rows["sentence"])
    )
