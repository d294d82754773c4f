"""`lexdb corpora subset`: a new corpus from the stored parses of some documents of another."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from lexdb import grammar
from lexdb.base.coded import Coded
from lexdb.base.conditions import Condition, written
from lexdb.base.errors import LexdbError, NotFoundError, printable
from lexdb.base.results import Row
from lexdb.readers.batch import Batch
from lexdb.store import analysis, bulk, corpora, parses, queries, repeats
from lexdb.store.connection import Connection
from lexdb.store.ids import SENTENCES_PER_SOURCE

_SHOWN = 12

log = logging.getLogger(__name__)


def subset(connection: Connection, whole: str, name: str, where: Sequence[str]) -> int:
    """Sentences keep their numbers, and repeats are judged within the new corpus. Returns the number of documents."""
    conditions = [Condition.of(text) for text in where]
    if not conditions:
        raise LexdbError("Say which documents to take, as in --where genre=news.")
    with connection.transaction():
        for own in sorted({whole, corpora.checked_name(name)}):
            corpora.lock(connection, own)
        original = corpora.require(connection, whole)
        if original.imported:
            raise LexdbError(f"The corpus '{whole}' was imported and holds no documents. Use the original.")
        if corpora.find(connection, name):
            raise LexdbError(f"There is a corpus '{name}' already. Choose another name, or remove it first.")
        chosen = _chosen(queries.run(connection, "corpus.documents", corpus=original.id), conditions)
        corpus = corpora.claim(connection, name)
        load = queries.run(connection, "corpus.revise", corpus=corpus.id)[0]["revision"]
        spans = pl.DataFrame({end: [row[end] for row in chosen] for end in ("id", "stop")})
        sources = spans.with_columns(source=pl.col("id") // SENTENCES_PER_SOURCE).partition_by("source")
        ids = queries.run(connection, "corpus.new_ids", table="source", count=len(sources))
        for own_spans, new in zip(sources, ids, strict=True):
            _copy_source(connection, own_spans, new["id"], corpus=corpus.id, load=load, grammar=grammar.VERSION)
        repeats.mark(connection, corpus.id)
        analysis.analyse(connection, corpus.id)
    return len(chosen)


def _chosen(documents: Sequence[Row], conditions: Sequence[Condition]) -> Sequence[Row]:
    """Of several values for one key, any will do. All else must hold."""
    keys = Counter(key for document in documents for key in document["metadata"])
    groups: dict[object, list[Condition]] = {}
    for condition in conditions:
        if condition.key not in keys:
            remedy = f"Choose from: {_listed(keys)}" if keys else "Ingest again with --metadata"
            raise NotFoundError(printable(f"No document has '{condition.key}' in its metadata. {remedy}."))
        groups.setdefault(condition if condition.is_range else condition.key, []).append(condition)
    for group in groups.values():
        key = group[0].key
        having = [document for document in documents if key in document["metadata"]]
        values = [document["metadata"][key] for document in having]
        answers = [[condition.holds(value) for condition in group] for value in values]
        if odd := Counter(written(value) for value, own in zip(values, answers, strict=True) if None in own):
            text = (
                f"Left out {odd.total():,} documents whose {key} is no number or date like 2020-06-30: {_listed(odd)}."
            )
            log.warning("%s", printable(text))
        if not (documents := [document for document, own in zip(having, answers, strict=True) if any(own)]):
            found = _listed(Counter(map(written, values))) or "none"
            raise NotFoundError(printable(f"No document meets the conditions. The values of {key} are: {found}."))
    return documents


def _listed(counts: Counter[str]) -> str:
    return ", ".join(text[:60] for text, _ in counts.most_common(_SHOWN)) + ", ..." * (len(counts) > _SHOWN)


def _copy_source(connection: Connection, spans: pl.DataFrame, new: int, **owner: int) -> None:
    old, starts, stops = spans["source"][0], spans["id"].to_numpy(), spans["stop"].to_numpy()
    shift, figures = (new - old) * SENTENCES_PER_SOURCE, Counter(sentences=0, tokens=0, unparsed=0)
    for blocks in parses.stored(connection, [old]):
        ids = np.concatenate([first + np.arange(size) for first, size in blocks.select("id", "sentences").rows()])
        span = starts.searchsorted(ids, "right") - 1
        kept = (span >= 0) & (ids < stops[span])
        if kept.any():
            batch = _only(parses.unpacked(blocks.drop("repeats")), kept)
            firsts = ids[kept][np.unique(batch.sentences["part"].to_numpy(), return_index=True)[1]]
            bulk.copy_into(connection, "parse", parses.packed(batch).drop("part").with_columns(id=firsts + shift))
            count, parsed = batch.sentences.height, np.unique(batch.links["sentence"]).size
            figures.update(sentences=count, tokens=batch.words.codes.size, unparsed=count - parsed)
    ranges = {"starts": starts.tolist(), "stops": stops.tolist()}
    queries.run(connection, "corpus.copy_documents", old=old, new=new, shift=shift, **ranges, **figures, **owner)


def _only(batch: Batch, kept: np.ndarray) -> Batch:
    """These sentences, with a part for each unbroken run of them."""
    opens = (np.diff(batch.sentences["part"].to_numpy(), prepend=-1) > 0) | ~np.roll(kept, 1)
    number = pl.Series(kept.cumsum(dtype=np.int32) - 1)

    def renumbered(rows: Coded) -> Coded:
        rows = rows.where(kept[rows["sentence"]])
        return replace(rows, numbers=rows.numbers.with_columns(sentence=number.gather(rows["sentence"])))

    sentences = batch.sentences.with_columns(part=opens.cumsum(dtype=np.int32)).filter(kept)
    return Batch(sentences, renumbered(batch.words), renumbered(batch.links))
