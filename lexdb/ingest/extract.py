"""The work on one chunk, as a pure function that any machine can run: text in, rows out."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from lexdb import grammar, readers
from lexdb.columns import lists_of
from lexdb.readers.batch import Batch, Piece
from lexdb.store import parses


@dataclass(frozen=True)
class Extract:
    """Rows that still lack their identifiers. `sentence` is a row of `sentences`."""

    sentences: pl.DataFrame  # part, document, sent_id, text, tokens, parsed
    parses: pl.DataFrame
    uses: pl.DataFrame
    grs: pl.DataFrame
    faults: pl.DataFrame  # part, line, text, cause


def extract(format_name: str, pieces: Sequence[Piece], model: str | None) -> Extract:
    batch = readers.read(format_name, pieces, model)
    count = batch.sentences.height
    sentences = batch.sentences.select("part", "document", "sent_id", "text").with_columns(
        tokens=np.bincount(batch.tokens["sentence"].to_numpy(), minlength=count),
        parsed=np.bincount(batch.edges["sentence"].to_numpy(), minlength=count) > 0,
    )
    faults = batch.faults.with_columns(part=batch.sentences["part"].gather(batch.faults["sentence"]))
    return Extract(sentences, parses.packed(batch), *analysed_rows(batch), faults)


def analysed_rows(batch: Batch) -> tuple[pl.DataFrame, pl.DataFrame]:
    """A row for each verb use, and a row of grammatical relations for each sentence that has one."""
    analysis = grammar.analyse(batch)
    uses, arguments = analysis.uses, analysis.arguments
    verbs = uses["word"].to_numpy()
    owner = np.searchsorted(verbs, arguments["word"].to_numpy())
    sizes = np.bincount(owner, minlength=verbs.size)
    # Spans are the verb's start and end, then each argument's.
    spans = np.concatenate([uses.select("start", "end").to_numpy(), arguments.select("start", "end").to_numpy()])
    spans = spans[np.argsort(np.append(np.arange(verbs.size), owner), kind="stable")]
    columns = {"slots": "slot", "heads": "head", "entities": "entity", "adjuncts": "adjunct"}
    use_rows = uses.select("sentence", "position", "verb", "lemma", "scf", "passive", "tense", "clutter").with_columns(
        **{name: lists_of(arguments[column], sizes) for name, column in columns.items()},
        spans=lists_of(pl.Series(spans.ravel()), 2 * sizes + 2),
    )
    governor = uses.select("sentence", "position")[np.searchsorted(verbs, analysis.grs["word"].to_numpy())]
    sentences, sizes = np.unique(governor["sentence"].to_numpy(), return_counts=True)
    columns = {"relations": "relation", "subtypes": "subtype", "dependents": "dependent"}
    gr_rows = pl.DataFrame({"sentence": sentences}).with_columns(
        positions=lists_of(governor["position"], sizes),
        **{name: lists_of(analysis.grs[column], sizes) for name, column in columns.items()},
    )
    return use_rows, gr_rows
