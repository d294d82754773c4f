"""Runs the jobs on one snapshot of a corpus, and stores what they found in one transaction."""

import logging
import os
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import polars as pl

from lexdb.base.errors import LexdbError
from lexdb.base.results import Run
from lexdb.induction import patterns, stored_types
from lexdb.induction.evidence import Evidence, TooLittleError, evidence_of
from lexdb.induction.head_classes import cluster_heads
from lexdb.induction.idioms import idioms
from lexdb.induction.nouns import Nouns, noun_vectors
from lexdb.induction.paper_types import paper_types
from lexdb.induction.samples import Sample, sample
from lexdb.induction.storing import store
from lexdb.induction.true_types import Material, true_types
from lexdb.induction.verb_classes import cluster_verbs
from lexdb.induction.verb_features import Thresholds
from lexdb.model.beliefs import described
from lexdb.model.preferences import Model
from lexdb.readers.tables import read_table
from lexdb.readers.tables import verb as verb_named
from lexdb.store.connection import Connection
from lexdb.store.runs import Result

_SMALL_CORPUS = 30_000  # verb uses; about 250,000 words
_LENT = 20  # arguments' worth to each slot from the bundled lexicon; less and less as the corpus grows to that size

log = logging.getLogger(__name__)


class Jobs:
    """The jobs for one corpus and seed, and what they share."""

    def __init__(self, evidence: Evidence, seed: int, scheduler: str | None = None) -> None:
        self.evidence, self._seed, self._scheduler = evidence, seed, scheduler

    @cached_property
    def nouns(self) -> Nouns:
        if self.evidence.pairs.is_empty() or not self.arguments["noun"].any():
            raise TooLittleError("The corpus's verbs have no nouns as arguments, which is too little to cluster.")
        log.info("Reading the words around nouns and verbs")
        return noun_vectors(self.evidence.pairs, self.evidence.noun_contexts, self._seed)

    @cached_property
    def arguments(self) -> pl.DataFrame:
        return described(self.evidence.arguments)

    @cached_property
    def sample(self) -> Sample:
        log.info("Reading a sample of sentences with the encoder")
        return sample(self.evidence, self.arguments, self._scheduler)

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
        evidence, method = self.evidence, {None: "ontology", "soft": "ontology"}.get(method, method)
        report: dict[str, Any] = {}
        parameters: dict[str, Any] = {"columns": columns, "selection": selection, "tries": tries}
        if method == "ontology":
            if classes:
                raise LexdbError("The ontology fixes the number of types. -k goes with --method autoclass.")
            parameters = {"lent": _LENT * (1 if background else max(1 - evidence.uses.height / _SMALL_CORPUS, 0))}
            tables = self.true_types(self.material(), parameters["lent"])
        elif method == "autoclass" and not background:
            log.info("Finding semantic types")
            tables, report = paper_types(
                evidence.arguments, evidence.uses, evidence.pairs, self._seed, classes, **parameters
            )
            tables, parameters["classes"] = self._applied(tables, None), classes
        else:
            raise LexdbError("The method for slots is ontology or autoclass, and only the first takes --background.")
        summary = {"types": int((tables["semantic_type"]["count"] > 0).sum()), "patterns": tables["pattern"].height}
        return Result("slots", str(method), self._seed, tables, parameters, summary | report)

    def material(self) -> Material:
        evidence = self.evidence
        earlier = evidence.earlier("term").drop_nulls("subtype").group_by(type_id="subtype").agg(terms="term")
        earlier = earlier.join(evidence.earlier("semantic_type"), "type_id")
        return Material(self.arguments, evidence.pairs, self.nouns, self.sample, evidence.explanations, earlier)

    def true_types(self, material: Material, lent: float) -> dict[str, pl.DataFrame]:
        log.info("Finding semantic types")
        return self._applied(true_types(material, self._seed, lent), material.sample)

    def _applied(self, tables: dict[str, pl.DataFrame], read: Sample | None) -> dict[str, pl.DataFrame]:
        """A model's tables, with the types of the stored arguments and the patterns that they make."""
        log.info("Typing the stored arguments")
        model = Model(tables)
        arguments = stored_types.typed(model, self.arguments, read)
        log.info("Finding patterns")
        if read:
            fixed = idioms(self.evidence.wordings, tables["filler"])
            found = patterns.typed_patterns(model.tree, self.evidence.uses, arguments, fixed, read)
        else:
            found = patterns.paper_patterns(model, self.evidence.uses, arguments)
        types = stored_types.counted(tables["semantic_type"], arguments)
        return tables | found | {"semantic_type": types}


def build(connection: Connection, name: str, seed: int, background: bool, scheduler: str | None) -> list[Run]:
    """Every job with its defaults. One that has too little to work on is left out, and said to be."""

    def all_jobs(jobs: Jobs) -> list[Result]:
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

    return perform(connection, name, seed, all_jobs, True, scheduler)


def perform(
    connection: Connection,
    name: str,
    seed: int,
    work: Callable[[Jobs], Sequence[Result]],
    use: bool,
    scheduler: str | None = None,
) -> list[Run]:
    """Store the results of some jobs, and if `use` is set make them current."""
    with evidence_of(connection, name) as evidence:
        results, corpus = work(Jobs(evidence, seed, scheduler)), evidence.corpus
    return store(connection, corpus, results, use)
