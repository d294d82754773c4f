"""One transaction's worth of sources: they become visible together, each of them whole, or not at all."""

import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import polars as pl

from lexdb import grammar
from lexdb.errors import LexdbError
from lexdb.ingest.extract import Extract
from lexdb.readers.sources import STANDARD_INPUT, Source
from lexdb.store import bulk, corpora, queries, repeats
from lexdb.store.connection import Connection
from lexdb.store.counts import Tally
from lexdb.store.ids import SENTENCES_PER_SOURCE, USES_PER_SENTENCE
from lexdb.store.removal import remove_sources

FIGURES = ("sentences", "tokens", "uses", "unparsed", "skipped")
_PRINTS_AT_ONCE = 2_000_000


def stored_path(source: Source) -> str:
    """What a source is known by: where its file really is."""
    if source.name == STANDARD_INPUT:
        return source.name
    return bytes(source.path.resolve()).decode(errors="backslashreplace")


@dataclass
class _Progress:
    """How far one source has come."""

    id: int
    figures: Counter[str] = field(default_factory=Counter)
    document: tuple[str | None, int | None] = (None, None)


class Load:
    def __init__(self, connection: Connection, corpus_name: str) -> None:
        self._connection = connection
        self.began = time.monotonic()
        self.sources: dict[Source, _Progress] = {}
        connection.execute("begin")
        self.corpus = corpora.claim(connection, corpus_name)
        if self.corpus.imported:
            raise LexdbError(
                f"The corpus '{corpus_name}' was imported and holds no sentences. Choose another --corpus."
            )
        self._id = queries.run(connection, "corpus.revise", corpus=self.corpus.id)[0]["revision"]
        self._tally = Tally(connection, self.corpus.id, self._id)
        self._prints: list[np.ndarray] = []
        self._repeats = 0

    def figures(self) -> Counter[str]:
        return sum((progress.figures for progress in self.sources.values()), Counter())

    def admit(self, sources: Sequence[Source], replace: bool) -> None:
        if replace:
            paths = [stored_path(source) for source in sources if source.name != STANDARD_INPUT]
            old = queries.run(self._connection, "corpus.known", corpus=self.corpus.id, paths=paths, digests=[])
            remove_sources(self._connection, self.corpus.id, [row["id"] for row in old])
        ids = queries.run(self._connection, "corpus.source_ids", count=len(sources))
        self.sources |= {source: _Progress(row["id"]) for source, row in zip(sources, ids, strict=True)}

    def write(self, sources: Sequence[Source], extract: Extract) -> None:
        """Store the parts of a chunk whose sources were admitted."""
        progress = [self.sources.get(source) for source in sources]
        part = extract.sentences["part"].to_numpy()
        sizes = np.bincount(part, minlength=len(sources))
        firsts = np.array(
            [p.id * SENTENCES_PER_SOURCE + p.figures["sentences"] + 1 if p else -(2**40) for p in progress]
        )
        ids = pl.Series(np.arange(part.size) + (firsts - sizes.cumsum() + sizes)[part])
        kept = pl.col("id") > 0
        self._write_sentences(extract.sentences.with_columns(id=ids).filter(kept), progress[0])
        blocks = extract.parses.with_columns(id=pl.Series(firsts[extract.parses["part"].to_numpy()]))
        bulk.copy_into(self._connection, "parse", blocks.filter(kept).drop("part"))
        write_uses(self._connection, self._tally, ids, extract.uses, extract.heads)

        skipped = np.bincount(extract.faults["part"].to_numpy(), minlength=len(sources))
        figures = {
            "sentences": sizes,
            "tokens": np.bincount(part, extract.sentences["tokens"].to_numpy(), len(sources)),
            "uses": np.bincount(part[extract.uses["sentence"].to_numpy()], minlength=len(sources)),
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
        opens = document.ne_missing(document.shift(fill_value=name)) | (pl.col("part").diff() > 0).fill_null(False)
        sentences = sentences.with_columns(document.fill_null(pl.lit(name, pl.String))).with_columns(opens=opens)
        running = pl.when("opens").then("id").forward_fill().fill_null(pl.lit(number, pl.Int64))
        sentences = sentences.with_columns(document_id=pl.when(document != "").then(running), corpus_id=self.corpus.id)
        if first and sentences.height:
            first.document = sentences.select("document", "document_id").row(-1)
        bulk.copy_into(
            self._connection,
            "document",
            sentences.filter("opens", document != "").select("id", name=document),
        )
        bulk.copy_into(
            self._connection,
            "sentence",
            sentences.select("id", "corpus_id", "document_id", "sent_id", "text"),
        )
        self._prints.append(sentences["fingerprint"].to_numpy())
        if sum(map(len, self._prints)) >= _PRINTS_AT_ONCE:
            self._write_prints()

    def _write_prints(self) -> None:
        if self._prints:
            self._repeats += repeats.record(self._connection, self.corpus.id, self._id, np.concatenate(self._prints))
            self._prints = []

    def commit(self) -> int:
        """Make the sources visible. Returns how many of their sentences the corpus had already."""
        if not self.sources:
            self.abandon()
            return 0
        self._tally.write()
        rows = [
            {"id": p.id, "path": stored_path(source), "digest": source.digest, "format": source.format.name}
            | {name: p.figures[name] for name in FIGURES}
            for source, p in self.sources.items()
        ]
        owner = {"corpus_id": self.corpus.id, "load_id": self._id, "grammar": grammar.VERSION}
        bulk.copy_into(self._connection, "source", pl.DataFrame(rows).with_columns(**owner))
        self._write_prints()
        self._connection.execute("commit")
        return self._repeats

    def abandon(self) -> None:
        self._connection.execute("rollback")


def write_uses(
    connection: Connection, tally: Tally, sentence_ids: pl.Series, uses: pl.DataFrame, heads: pl.DataFrame
) -> None:
    """Store and count the uses of the sentences that have an identifier above 0."""
    sentence_id = pl.lit(sentence_ids).gather(pl.col("sentence"))
    if (sentence_ids < 0).any():
        uses, heads = uses.filter(sentence_id > 0), heads.filter(sentence_id > 0)
    uses = uses.with_columns(id=sentence_id * USES_PER_SENTENCE + pl.col("position"), corpus_id=tally.corpus_id)
    bulk.copy_into(connection, "verb_use", uses.drop("sentence", "position"))
    tally.add(uses, heads)
