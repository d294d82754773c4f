"""Runs the jobs on one snapshot of a corpus, and stores what they found in one transaction."""

import logging
import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import polars as pl

from lexdb.base.errors import LexdbError
from lexdb.base.results import Run
from lexdb.induction import patterns, type_names
from lexdb.induction.background import smoothed
from lexdb.induction.evidence import Evidence, TooLittleError, evidence_of
from lexdb.induction.head_classes import cluster_heads
from lexdb.induction.nouns import Nouns, noun_vectors
from lexdb.induction.paper_types import paper_types
from lexdb.induction.recipe import recipe
from lexdb.induction.soft_types import soft_types
from lexdb.induction.verb_classes import cluster_verbs
from lexdb.induction.verb_features import Thresholds
from lexdb.model.preferences import Model
from lexdb.readers.tables import read_table
from lexdb.readers.tables import verb as verb_named
from lexdb.store import corpora, queries, runs
from lexdb.store.connection import Connection
from lexdb.store.runs import Result

SMALL_CORPUS = 30_000  # verb uses; about 250,000 words

log = logging.getLogger(__name__)


class Jobs:
    """The jobs for one corpus and seed, and what they share."""

    def __init__(self, evidence: Evidence, seed: int) -> None:
        self.evidence, self._seed = evidence, seed

    @cached_property
    def nouns(self) -> Nouns:
        if self.evidence.pairs.is_empty():
            raise TooLittleError("The corpus's verbs have no nouns as arguments, which is too little to cluster.")
        log.info("Reading the words around nouns and verbs")
        return noun_vectors(self.evidence.pairs, self.evidence.noun_contexts, self._seed)

    def heads(self, **options: Any) -> Result:
        log.info("Clustering argument heads")
        return cluster_heads(self.evidence.pairs, self._seed, **options)

    def verbs(
        self,
        wanted: str | os.PathLike[str] | Sequence[str] | None = None,
        classes: int | None = None,
        method: str | None = None,
        features: str | None = None,
        **thresholds: Any,
    ) -> Result:
        if isinstance(wanted, str | os.PathLike):
            wanted = [verb for (verb,) in read_table(wanted, {"verb": verb_named})]
        method = method or ("mncut" if features else "views")
        if method == "views" and features:
            raise LexdbError("--features goes with the paper's methods. Give --method mncut or --method pairwise.")
        nouns = self.nouns if method == "views" else None
        log.info("Clustering verbs")
        features = (features or "F15").upper()
        return cluster_verbs(
            self.evidence, nouns, self._seed, wanted, classes, method, features, Thresholds(**thresholds)
        )

    def slots(
        self,
        method: str | None = None,
        classes: int | None = None,
        background: bool = False,
        columns: int = 100,
        selection: str = "frequency",
        tries: int = 50,
    ) -> Result:
        evidence, method = self.evidence, method or "soft"
        parameters: dict[str, Any] = {"classes": classes}
        if method == "soft":
            pairs, nouns = (
                smoothed(evidence.pairs) if background and evidence.pairs.height else (evidence.pairs, self.nouns)
            )
            log.info("Finding semantic types")
            tables, report = soft_types(pairs, nouns, self._seed, classes), dict[str, Any]()
            own = evidence.pairs.group_by("verb", "slot").agg(pl.col("count").sum())
            slots = tables["verb_slot"].join(own, ["verb", "slot"], "left", maintain_order="left")
            tables["verb_slot"] = slots.with_columns(pl.col("count").fill_null(0))
            parameters |= {"background": background}
        elif method == "autoclass" and not background:
            log.info("Finding semantic types")
            options: dict[str, Any] = {"columns": columns, "selection": selection, "tries": tries}
            tables, report = paper_types(
                evidence.arguments, evidence.uses, evidence.pairs, self._seed, classes, **options
            )
            parameters |= options
        else:
            raise LexdbError("The method for slots is soft or autoclass, and only soft takes --background.")
        log.info("Finding patterns")
        find = patterns.soft_patterns if method == "soft" else patterns.paper_patterns
        tables |= find(Model(tables), evidence.uses, evidence.arguments)
        summary = {"types": tables["semantic_type"].height, "patterns": tables["pattern"].height}
        return Result("slots", method, self._seed, tables, parameters, summary | report)


def build(connection: Connection, name: str, seed: int, background: bool) -> list[Run]:
    """Every job with its defaults. One that has too little to work on is left out, and said to be."""

    def all_jobs(jobs: Jobs) -> list[Result]:
        if not background and jobs.evidence.uses.height < SMALL_CORPUS:
            log.warning(
                "This corpus is small (%d verb uses). For better types, run: lexdb build --background",
                jobs.evidence.uses.height,
            )
        results, failures = [], []
        steps: list[Callable[[], Result]] = [jobs.heads, jobs.verbs, lambda: jobs.slots(background=background)]
        for step in steps:
            try:
                results.append(step())
            except TooLittleError as error:
                failures.append(error)
        if not results:
            raise failures[-1]
        for failure in failures:
            log.warning("%s", failure)
        return results

    return perform(connection, name, seed, all_jobs, use=True)


def perform(
    connection: Connection,
    name: str,
    seed: int,
    work: Callable[[Jobs], Sequence[Result]],
    use: bool,
) -> list[Run]:
    """Store the results of some jobs, and if `use` is set make them current."""
    with evidence_of(connection, name) as evidence:
        results, corpus = work(Jobs(evidence, seed)), evidence.corpus
    stored = []
    with connection.transaction():
        runs.lock(connection, corpus)
        if corpora.require(connection, name).id != corpus.id:
            raise LexdbError(f"The corpus '{name}' was replaced during the build. Run it again.")
        for result in results:
            previous = runs.current(connection, corpus, result.kind)
            used = []
            if result.kind == "slots":
                result = replace(
                    result, tables=type_names.named(connection, previous["id"] if previous else None, result.tables)
                )
                used = [previous["id"]] if previous and result.tables["semantic_type"]["renamed"].any() else []
            run_id = runs.write(connection, corpus, replace(result, parameters={**result.parameters, **recipe()}), used)
            if use:
                runs.make_current(connection, corpus, run_id)
            stored.append(Run(run_id, result.kind, result.method, use, dict(result.summary)))
    queries.run(connection, "runs.analyse")
    return stored
