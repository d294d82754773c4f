"""The sketch: a corpus's counts, summed and ranked by `build`, so that a look-up reads a few rows at any size.

It holds nothing that the counts and uses do not. A look-up goes to those instead if the corpus has
changed since, if its word is too rare to be sketched, or if it wants more than a list keeps.
"""

from collections.abc import Iterator

import polars as pl

from lexdb.store import queries
from lexdb.store.connection import Connection
from lexdb.store.corpora import Corpus
from lexdb.store.occurrences import occurrences
from lexdb.store.sender import Sender

_LEAST_USES = 20  # of a verb, and of a head five times that
_USES_AT_ONCE = 300_000
_ANY = pl.lit("")


def write(connection: Connection, corpus: Corpus, uses: pl.DataFrame) -> None:
    """Within a transaction that holds the lock on the corpus's runs. `uses` are all those of this revision."""
    if not queries.run(connection, "corpus.claim_sketch", corpus=corpus.id, revision=corpus.revision):
        return
    delete(connection, corpus.id)
    with Sender(connection, ahead=1) as sender:
        for table, rows in _tables(uses):
            sender.copy(table, rows, corpus_id=corpus.id)


def delete(connection: Connection, corpus_id: int) -> None:
    queries.run(connection, "corpus.drop_sketch", corpus=corpus_id)


def _tables(uses: pl.DataFrame) -> Iterator[tuple[str, pl.DataFrame]]:
    entries = uses.group_by("verb").len("count").sort("verb")
    common, counted = entries.filter(pl.col("count") >= _LEAST_USES), []
    for batch in _by_verb(uses, entries):
        found = occurrences(batch)
        counted.append(found.filter(pl.col("count") > 0).select("verb", "head", "slot", "count"))
        yield "sketch_uses", found
    for lists in _lists(uses, entries, common, pl.concat(counted)):
        yield "sketch_list", lists


def _by_verb(uses: pl.DataFrame, entries: pl.DataFrame) -> Iterator[pl.DataFrame]:
    """All the uses of a few verbs at a time, the clearest first."""
    batches = entries.select("verb", batch=pl.col("count").cum_sum() // _USES_AT_ONCE)
    for batch in batches.partition_by("batch"):
        yield uses.filter(pl.col("verb").is_in(batch["verb"].implode())).sort("clutter", "id")


def _lists(
    uses: pl.DataFrame, entries: pl.DataFrame, common: pl.DataFrame, cells: pl.DataFrame
) -> Iterator[pl.DataFrame]:
    cells = cells.with_columns(overall=pl.col("count").sum().over("head"))
    fillers = cells.join(common, "verb", "semi").sort("slot", "head")
    takers = cells.filter(pl.col("overall") >= 5 * _LEAST_USES).sort("verb", "slot")
    frames = uses.group_by("scf", "lemma").len("count").sort("lemma")
    slot, alone = pl.col("slot"), {"slot": _ANY, "overall": pl.lit(0)}
    yield _ranked(fillers, "heads", pl.col("verb"), slot, "head", 100)
    yield _ranked(fillers, "heads", pl.col("verb"), _ANY, "head", 500)
    yield _ranked(takers, "verbs", pl.col("head"), slot, "verb", 100)
    yield _ranked(takers, "verbs", pl.col("head"), _ANY, "verb", 100)
    yield _ranked(frames.with_columns(**alone), "lemmas", pl.col("scf").cast(pl.String), _ANY, "lemma", 100)
    yield _ranked(entries.with_columns(**alone), "entries", _ANY, _ANY, "verb", 5000)


def _ranked(cells: pl.DataFrame, kind: str, word: pl.Expr, slot: pl.Expr, listed: str, most: int) -> pl.DataFrame:
    """For each word and slot, the commonest cells. Equal counts keep the order that they came in."""
    columns = {"words": listed, "slots": "slot", "counts": "count", "overall": "overall"}
    return (
        cells.select(word=word, slot=slot, **columns)
        .sort("counts", descending=True, maintain_order=True)
        .group_by("word", "slot")
        .agg(pl.col(list(columns)).head(most), total=pl.col("counts").sum(), whole=pl.len() <= most)
        .sort("word", "slot")
        .with_columns(kind=pl.lit(kind))
    )
