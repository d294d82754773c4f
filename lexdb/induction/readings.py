"""What the encoder and the classifier make of sentences. It is kept in the database, so none is read twice."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version

import numpy as np
import polars as pl
import xxhash
from threadpoolctl import threadpool_limits

from lexdb.base import downloads, settings
from lexdb.base.progress import stage
from lexdb.base.spool import Spool
from lexdb.base.workers import workers
from lexdb.clustering.vectors import unit_rows
from lexdb.induction.evidence import Evidence
from lexdb.model import encoder
from lexdb.model.beliefs import FEATURES, believed, spans
from lexdb.model.ontology import DATA
from lexdb.store import bulk, queries
from lexdb.store.connection import Connection

STEP = 1 / 250  # of the whole numbers that stand for vectors
_NODES_KEPT = 32
_SENTENCES_AT_ONCE = 1000
NOUN = np.dtype(
    [("open", "?"), ("nodes", "u1", _NODES_KEPT), ("weights", "<f2", _NODES_KEPT), ("features", "i1", FEATURES)]
)


@dataclass(frozen=True)
class Part:
    """Some sentences' nouns and verb uses, with a NOUN record for each of the first and a vector for the second."""

    nouns: pl.DataFrame
    records: np.ndarray
    uses: pl.DataFrame
    vectors: np.ndarray


@cache
def _reader() -> int:
    """Changes whenever a reading could."""
    return xxhash.xxh3_64_intdigest(version("lexdb").encode() + (DATA / "classifier.npz").read_bytes())


def _whole_numbers(vectors: np.ndarray) -> np.ndarray:
    return (vectors / STEP).round().clip(-127, 127).astype(np.int8)


def _read(nouns: pl.DataFrame, uses: pl.DataFrame) -> dict[int, bytes]:
    """For each key, its sentence's records and then its vectors."""
    if nouns.is_empty():
        return {}
    wanted = [*spans(nouns), *uses.select("sentence_text", "verb_start", "verb_end").rows()]
    order = sorted(range(len(wanted)), key=lambda n: wanted[n][0])
    vectors = encoder.encode([wanted[n] for n in order])[np.argsort(order)]
    beliefs, records = believed(nouns, vectors[: nouns.height]), np.zeros(nouns.height, NOUN)
    best = np.argsort(-beliefs.nodes, axis=1, kind="stable")[:, :_NODES_KEPT]
    records["open"], records["features"] = beliefs.open, _whole_numbers(beliefs.features)
    records["nodes"], records["weights"] = best, np.take_along_axis(beliefs.nodes, best, axis=1)
    verbs = _whole_numbers(unit_rows(vectors[nouns.height :, 0] - vectors[nouns.height :, 1] / 2))
    found = dict.fromkeys(nouns["key"], b"")
    for key, row in zip([*nouns["key"], *uses["key"]], [*records, *verbs], strict=True):
        found[key] += row.tobytes()
    return found


class Readings:
    def __init__(self, evidence: Evidence, scheduler: str | None) -> None:
        self._evidence, self._scheduler = evidence, scheduler
        self._fresh = Spool()
        self._keys: pl.Series | None = None

    def of(self, nouns: pl.DataFrame, uses: pl.DataFrame) -> Iterator[Part]:
        """Both have `sentence` and `hash`, and each sentence has a noun."""
        downloads.encoder_files()
        nouns, uses = nouns.sort("start", "term", "entity", "id", "place"), uses.sort("verb_start", "id")
        listed = nouns.group_by("sentence", "hash").agg(
            pl.struct("start", "end", "head", "entity").hash(), nouns=pl.len()
        )
        sentences = listed.join(uses.group_by("sentence").agg("verb_start", "verb_end"), "sentence")
        key = pl.struct(pl.exclude("sentence")).hash(_reader()).reinterpret(signed=True)
        sentences = sentences.select("sentence", "hash", "nouns", key=key).sort("hash", "key", "sentence")
        sentences = sentences.with_columns(part=pl.col("key").rle_id() // _SENTENCES_AT_ONCE).with_row_index("order")
        self._keys, placed = sentences["key"].unique(), sentences.select("sentence", "key", "part", "order")
        nouns, uses = (
            rows.join(placed, "sentence", maintain_order="left").sort("order", maintain_order=True)
            for rows in (nouns, uses)
        )
        tasks = zip(*(rows.partition_by("part") for rows in (sentences, nouns, uses)), strict=True)
        with threadpool_limits(1), workers(settings.cores(), False, self._scheduler) as pool:
            done = pool.map(_read, (self._looked_up(*task) for task in tasks), lambda task: task[-1])
            parts = sentences["part"].n_unique()
            for (own, *rows, kept, _), fresh in stage("Reading a sample of sentences with the encoder", done, parts):
                self._fresh.add(pl.DataFrame(list(fresh.items()), {"key": pl.Int64, "data": pl.Binary}, orient="row"))
                kept |= fresh
                cuts = [(kept[key], size * NOUN.itemsize) for key, size in own.select("key", "nouns").rows()]
                records = np.frombuffer(b"".join(data[:cut] for data, cut in cuts), NOUN)
                vectors = np.frombuffer(b"".join(data[cut:] for data, cut in cuts), np.int8)
                yield Part(rows[0], records, rows[1], vectors.reshape(-1, encoder.WIDTH))

    def _looked_up(
        self, sentences: pl.DataFrame, nouns: pl.DataFrame, uses: pl.DataFrame
    ) -> tuple[pl.DataFrame, pl.DataFrame, pl.DataFrame, dict[int, bytes], tuple[pl.DataFrame, ...]]:
        """With the readings that were kept, and the nouns and uses that remain to be read."""
        kept = dict(self._evidence.fetch("build.readings", keys=sentences["key"].to_list()).rows())
        unread = sentences.filter(~pl.col("key").is_in(list(kept))).unique("key")
        texts = self._evidence.fetch("build.texts", ids=unread["sentence"].to_list())
        return (
            sentences,
            nouns,
            uses,
            kept,
            tuple(rows.join(texts, "sentence", maintain_order="left") for rows in (nouns, uses)),
        )

    def keep(self, connection: Connection) -> None:
        """Store the new readings in place of those that went unused. Within a transaction that holds the runs' lock."""
        if self._keys is None:
            return
        corpus = self._evidence.corpus.id
        fresh = pl.concat(part["key"] for part in self._fresh)  # another build may have stored them meanwhile
        kept = self._keys.filter(~self._keys.is_in(fresh.implode()))
        queries.run(connection, "build.forget_readings", corpus=corpus, kept=kept.to_list())
        for part in self._fresh:
            bulk.copy_into(connection, "reading", part, corpus_id=corpus)
