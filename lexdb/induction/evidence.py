"""What the jobs know of a corpus. It is read on demand, so use it within one snapshot."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property

import polars as pl

from lexdb import grammar
from lexdb.base.errors import LexdbError
from lexdb.grammar import contexts
from lexdb.grammar.explanations import explanations
from lexdb.grammar.fillers import UNCLASSED_NAME, filler
from lexdb.grammar.graph import Graph
from lexdb.grammar.wordings import wordings
from lexdb.store import bulk, corpora, parses, queries, runs
from lexdb.store.connection import Connection, snapshot
from lexdb.store.uses import arguments_of, stored_uses

_KEY = ["word", "relation", "context"]
_TABLES_BEFORE_MERGING = 24


class TooLittleError(LexdbError):
    """The corpus is too small for a job."""


class Evidence:
    def __init__(self, connection: Connection, corpus: corpora.Corpus) -> None:
        self._connection = connection
        self.corpus = corpus

    @cached_property
    def uses(self) -> pl.DataFrame:
        """id, verb, lemma, scf, passive, tense, clutter"""
        return self.stored_uses.drop("arguments")

    @cached_property
    def stored_uses(self) -> pl.DataFrame:
        return stored_uses(self._connection, self.corpus.id)

    @cached_property
    def arguments(self) -> pl.DataFrame:
        """id, verb, lemma, scf, passive, slot, head, entity, filler, adjunct, start, end; each use's in their order"""
        return arguments_of(self.stored_uses.select("id", "verb", "lemma", "scf", "passive", "arguments")).with_columns(
            filler()
        )

    @cached_property
    def pairs(self) -> pl.DataFrame:
        """verb, slot, filler, count. A name of no known class is no evidence of a type."""
        return (
            self.arguments.filter(pl.col("filler") != UNCLASSED_NAME)
            .group_by("verb", "slot", "filler")
            .len("count")
            .sort(pl.all())
        )

    @property
    def noun_contexts(self) -> pl.DataFrame:
        return self._contexts[0]

    @property
    def verb_contexts(self) -> pl.DataFrame:
        return self._contexts[1]

    @property
    def explanations(self) -> pl.DataFrame:
        return self._contexts[2]

    @property
    def wordings(self) -> pl.DataFrame:
        return self._contexts[3]

    def sentence_hashes(self) -> pl.DataFrame:
        """sentence, hash (of its text)"""
        return bulk.fetch_millions(
            self._connection, queries.statement("runs.sentence_hashes"), {"corpus": self.corpus.id}
        )

    def texts(self, sentences: pl.Series) -> pl.DataFrame:
        """sentence, sentence_text"""
        return bulk.fetch(self._connection, queries.statement("runs.sentence_texts"), {"ids": sentences.to_list()})

    def earlier(self, table: str) -> pl.DataFrame:
        """A table of the current run of types, whose identifiers carry over."""
        run = runs.current(self._connection, self.corpus, "slots")
        return runs.read(self._connection, run["id"] if run else 0, table)

    @cached_property
    def _contexts(self) -> list[pl.DataFrame]:
        return self._counted_in_parses(contexts.noun_contexts, contexts.verb_contexts, explanations, wordings)

    @cached_property
    def collocations(self) -> pl.DataFrame:
        from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

        return self._counted_in_parses(lambda graph: contexts.verb_collocations(graph, ENGLISH_STOP_WORDS))[0]

    def _counted_in_parses(self, *counters: Callable[[Graph], pl.DataFrame]) -> list[pl.DataFrame]:
        sources = queries.run(self._connection, "corpus.source_loads", corpus=self.corpus.id)
        tables: list[list[pl.DataFrame]] = [[] for _ in counters]
        for blocks in parses.stored(self._connection, [source["id"] for source in sources]):
            texts = bulk.fetch(
                self._connection, queries.statement("corpus.parse_texts"), {"ids": blocks["id"].to_list()}
            )
            graph = grammar.graph_of(parses.unpacked(blocks, texts["text"]))
            for counter, found in zip(counters, tables, strict=True):
                found.append(counter(graph))
                if len(found) > _TABLES_BEFORE_MERGING:
                    found[:] = [_merged(found)]
        return [_merged(found) for found in tables]


def _merged(tables: list[pl.DataFrame]) -> pl.DataFrame:
    return pl.concat(tables).group_by(_KEY).agg(pl.col("count").sum())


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
        if evidence.uses.is_empty():
            raise TooLittleError(
                f"The corpus '{name}' has no verb uses, which is too little to cluster. Ingest some text."
            )
        yield evidence
