"""What the jobs know of a corpus. It is read on demand, so use it within one snapshot.

The verb uses are never all in memory. They are read once into batches on disk, and each job tallies what it needs.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property

import polars as pl

from lexdb import grammar
from lexdb.base.errors import LexdbError
from lexdb.base.progress import stage
from lexdb.base.spool import Spool
from lexdb.grammar.fillers import UNCLASSED_NAME, filler
from lexdb.grammar.graph import Graph
from lexdb.induction.matrices import Tally
from lexdb.model.beliefs import described
from lexdb.store import bulk, corpora, edits, parses, queries, runs
from lexdb.store.connection import Connection, snapshot
from lexdb.store.uses import arguments_of

_USES_AT_ONCE = 40_000


class TooLittleError(LexdbError):
    """The corpus is too small for a job."""


@dataclass(frozen=True)
class Batch:
    """All the uses of some verbs, or a fair sample of one verb's. The first batch of those verbs `opens` them.

    `uses` has id, verb, lemma, scf, passive, tense, clutter, negated, verb_start, verb_end, and its sentence's hash.
    `arguments` are as `described`, each use's in order of `place`, with its id, verb, lemma, scf, passive and hash.
    """

    uses: pl.DataFrame
    arguments: pl.DataFrame
    opens: bool


class Evidence:
    def __init__(self, connection: Connection, corpus: corpora.Corpus) -> None:
        self.connection, self.corpus = connection, corpus

    def fetch(self, query: str, **values: object) -> pl.DataFrame:
        return bulk.fetch(self.connection, queries.statement(query), {"corpus": self.corpus.id, **values})

    @cached_property
    def frames(self) -> pl.DataFrame:
        """verb, lemma, scf, count"""
        return self.fetch("build.frames")

    @property
    def lemmas(self) -> pl.DataFrame:
        """lemma and count, in order"""
        return self.frames.group_by("lemma").agg(pl.col("count").sum()).sort("lemma")

    @property
    def size(self) -> int:
        """Verb uses."""
        return int(self.frames["count"].sum())

    @cached_property
    def _spooled(self) -> tuple[Spool, Spool, list[bool]]:
        groups: list[list[str]] = []
        room, batches = 0, 0
        for verb, count in self.frames.group_by("verb").agg(pl.col("count").sum()).sort("verb").rows():
            if count > room:
                groups.append([])
                room, batches = _USES_AT_ONCE, batches + -(-count // _USES_AT_ONCE)
            groups[-1].append(verb)
            room -= count
        query, corpus = queries.statement("build.uses"), self.corpus.id
        parts = (
            part
            for verbs in groups
            for part in enumerate(
                bulk.fetch_in_parts(self.connection, query, {"corpus": corpus, "verbs": verbs}, _USES_AT_ONCE)
            )
        )
        uses, arguments, opening = Spool(), Spool(), []
        for number, part in stage("Reading the verb uses", parts, batches):
            own = arguments_of(part.select("id", "verb", "lemma", "scf", "passive", "hash", "arguments"))
            run = pl.col("id").rle_id()
            own = own.drop("phrase_start", "phrase_end").with_columns(
                filler(),
                place=(pl.int_range(pl.len()) - run.search_sorted(run)).cast(pl.Int32),
                transitive=pl.col("id").is_in(pl.col("id").filter(pl.col("slot") == "obj").implode()),
            )
            uses.add(part.drop("arguments"))
            arguments.add(described(own))
            opening.append(number == 0)
        return uses, arguments, opening

    def batches(self, doing: str | None = None) -> Iterator[Batch]:
        found = (Batch(*parts) for parts in zip(*self._spooled, strict=True))
        return stage(doing, found, len(self._spooled[2])) if doing else found

    def tallied(self, count: Callable[[Batch], pl.DataFrame]) -> pl.DataFrame:
        """The sum over all batches of a table of `count`s."""
        return Tally(map(count, self.batches())).total()

    def of_lemmas(self, lemmas: pl.Series) -> Batch:
        own = pl.col("lemma").is_in(lemmas.implode())
        parts = [(batch.uses.filter(own), batch.arguments.filter(own)) for batch in self.batches()]
        return Batch(pl.concat(uses for uses, _ in parts), pl.concat(arguments for _, arguments in parts), True)

    @cached_property
    def pairs(self) -> pl.DataFrame:
        """verb, slot, filler, count. A name of no known class is no evidence of a type."""
        telling = pl.col("filler") != UNCLASSED_NAME
        return self.tallied(
            lambda batch: batch.arguments.filter(telling).group_by("verb", "slot", "filler").len("count")
        ).sort(pl.all())

    def earlier(self, table: str) -> pl.DataFrame:
        """A table of the current run of types, whose identifiers carry over."""
        run = runs.current(self.connection, self.corpus, "slots")
        return edits.as_built(self.connection, run["id"] if run else 0, table)

    def listed(self) -> pl.DataFrame:
        """The terms that people have given a type: `term`, `cased`, and `type_id` in the ontology."""
        return edits.listed_terms(self.connection, self.corpus)

    def counted_in_parses(self, counters: Iterable[Callable[[Graph], pl.DataFrame]]) -> list[pl.DataFrame]:
        """The sums of tables of `count`s over the stored sentences."""
        sources = self.fetch("corpus.source_loads")["id"].to_list()
        tallies = {counter: Tally() for counter in counters}
        total = parses.batches(self.connection, sources)
        for blocks in stage("Reading the words around nouns and verbs", parses.stored(self.connection, sources), total):
            texts = self.fetch("corpus.parse_texts", ids=blocks["id"].to_list())
            graph = grammar.graph_of(parses.unpacked(blocks, texts["text"]))
            for counter, tally in tallies.items():
                tally.add(counter(graph))
        return [tally.total() for tally in tallies.values()]


@contextmanager
def evidence_of(connection: Connection, name: str) -> Iterator[Evidence]:
    """The corpus as it is now, whatever is ingested meanwhile."""
    with snapshot(connection):
        corpus = corpora.require(connection, name)
        if corpus.imported:
            raise LexdbError(
                f"The corpus '{name}' was imported and holds no sentences to build from. Build the original."
            )
        evidence = Evidence(connection, corpus)
        if not evidence.size:
            raise TooLittleError(
                f"The corpus '{name}' has no verb uses, which is too little to cluster. Ingest some text."
            )
        yield evidence
