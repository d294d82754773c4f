"""One transaction's worth of sources: they become visible together, each of them whole, or not at all."""

import time
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import polars as pl

from lexdb import grammar
from lexdb.base.errors import LexdbError
from lexdb.ingest.extract import Extract
from lexdb.readers.sources import STANDARD_INPUT, Source
from lexdb.store import bulk, corpora, queries, uses
from lexdb.store.counts import Tally
from lexdb.store.ids import NO_SENTENCE, SENTENCES_PER_SOURCE
from lexdb.store.removal import remove_sources
from lexdb.store.repeats import Seen
from lexdb.store.sender import Sender

FIGURES = ("sentences", "tokens", "uses", "unparsed", "skipped")


@dataclass
class _Progress:
    """How far one source has come."""

    id: int
    figures: Counter[str] = field(default_factory=Counter)
    document: tuple[str | None, int | None] = (None, None)
    metadata: str | None = None


class Load:
    def __init__(self, sender: Sender, corpus_name: str, seen: Seen, count_repeats: bool) -> None:
        self._sender, self._seen, self._count_repeats = sender, seen, count_repeats
        connection = sender.connection
        self.began = time.monotonic()
        self.sources: dict[Source, _Progress] = {}
        connection.begin()
        self.corpus = corpora.claim(connection, corpus_name)
        if self.corpus.imported:
            raise LexdbError(
                f"The corpus '{corpus_name}' was imported and holds no sentences. Choose another --corpus."
            )
        seen.open(connection, self.corpus)
        self._id = queries.run(connection, "corpus.revise", corpus=self.corpus.id)[0]["revision"]
        self._tally = Tally(sender, self.corpus.id, self._id)

    def figures(self) -> Counter[str]:
        return sum((progress.figures for progress in self.sources.values()), Counter())

    def replaced(self, sources: Sequence[Source]) -> list[int]:
        """What is stored under these sources' paths."""
        paths = [source.stored_path for source in sources if source.name != STANDARD_INPUT]
        old = queries.run(self._sender.connection, "corpus.known", corpus=self.corpus.id, paths=paths, digests=[])
        return [row["id"] for row in old]

    def admit(self, sources: Sequence[Source], metadata: Mapping[Source, str | None], replace: bool) -> None:
        if replace and (old := self.replaced(sources)):
            remove_sources(self._sender.connection, self.corpus.id, old)
            self._seen.read(self._sender.connection, self.corpus)
        ids = queries.run(self._sender.connection, "corpus.new_ids", table="source", count=len(sources))
        self.sources |= {
            source: _Progress(row["id"], metadata=metadata[source]) for source, row in zip(sources, ids, strict=True)
        }

    def write(self, sources: Sequence[Source], extract: Extract) -> None:
        """Store the parts of a chunk whose sources were admitted."""
        progress = [self.sources.get(source) for source in sources]
        part = extract.sentences["part"].to_numpy()
        sizes = np.bincount(part, minlength=len(sources))
        firsts = np.array(
            [p.id * SENTENCES_PER_SOURCE + p.figures["sentences"] + 1 if p else NO_SENTENCE for p in progress]
        )
        ids = pl.Series(np.arange(part.size) + (firsts - sizes.cumsum() + sizes)[part])
        kept = pl.col("id") > 0
        self._write_sentences(extract.sentences.with_columns(id=ids).filter(kept), progress[0])
        blocks = extract.parses.with_columns(id=pl.Series(firsts[extract.parses["part"].to_numpy()]))
        self._sender.copy("parse", blocks.filter(kept).drop("part"))
        repeated = np.zeros(part.size, dtype=bool)
        repeated[(ids > 0).to_numpy()] = self._seen.repeats(extract.sentences["text"].filter(ids > 0))
        repeated &= not self._count_repeats
        self._sender.copy("repeat", ids.filter(repeated).to_frame("id"))
        ids = ids.set(pl.Series(repeated), NO_SENTENCE)
        self._tally.add(uses.write(self._sender, self.corpus.id, ids, extract.uses))
        uses.write(self._sender, self.corpus.id, ids, extract.nouns, "noun_use")
        used = extract.uses["sentence"].to_numpy()

        skipped = np.bincount(extract.faults["part"].to_numpy(), minlength=len(sources))
        figures = {
            "sentences": sizes,
            "tokens": np.bincount(part, extract.sentences["tokens"].to_numpy(), len(sources)),
            "uses": np.bincount(part[used], ~repeated[used], len(sources)),
            "uncounted": np.bincount(part, repeated, len(sources)),
            "unparsed": np.bincount(part, ~extract.sentences["parsed"].to_numpy(), len(sources)) - skipped,
            "skipped": skipped,
        }
        for n, (source, found) in enumerate(zip(sources, progress, strict=True)):
            if found:
                found.figures.update({name: int(values[n]) for name, values in figures.items()})
                if found.figures["sentences"] >= SENTENCES_PER_SOURCE:
                    raise LexdbError(f"{source.name} has more than {SENTENCES_PER_SOURCE - 1:,} sentences. Split it.")

    def _write_sentences(self, sentences: pl.DataFrame, first: _Progress | None) -> None:
        name, number = first.document if first else (None, None)  # a document may run on from the last chunk
        document = pl.col("document")
        opens = document.ne_missing(document.shift(fill_value=name)) | (pl.col("id") % SENTENCES_PER_SOURCE == 1)
        sentences = sentences.with_columns(document.fill_null(pl.lit(name, pl.String)))
        sentences = sentences.with_columns(pl.col("opens") | opens)
        running = pl.when("opens").then("id").forward_fill().fill_null(pl.lit(number, pl.Int64))
        sentences = sentences.with_columns(document_id=running, corpus_id=self.corpus.id)
        if first and sentences.height:
            first.document = sentences.select("document", "document_id").row(-1)
        documents = sentences.filter("opens")
        metadata = bulk.as_jsonb(pl.col("metadata")).alias("metadata")
        self._sender.copy("document", documents.select("id", metadata, name=document.replace("", None)))
        self._sender.copy("sentence", sentences.select("id", "corpus_id", "document_id", "sent_id", "text"))

    def commit(self) -> None:
        if not self.sources:
            self.abandon()
            return
        self._tally.write()
        rows = [
            {"id": p.id, "path": source.stored_path, "digest": source.digest, "format": source.format.name}
            | {"metadata": p.metadata}
            | {name: p.figures[name] for name in FIGURES}
            for source, p in self.sources.items()
        ]
        owner = {"corpus_id": self.corpus.id, "load_id": self._id, "grammar": grammar.VERSION}
        table = pl.DataFrame(rows, schema_overrides={"metadata": pl.String})
        metadata = bulk.as_jsonb(pl.col("metadata"))
        self._sender.copy("source", table.with_columns(**owner, metadata=metadata, counts_repeats=self._count_repeats))
        self._sender.connection.commit()
        self._seen.committed(replace(self.corpus, revision=self._id))

    def abandon(self) -> None:
        self._sender.connection.rollback()
