"""Runs the jobs on one snapshot of a corpus, and stores what they found in one transaction."""

import logging
import os
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import Any

import polars as pl

from lexdb.base.errors import LexdbError
from lexdb.base.results import Run
from lexdb.base.spool import Spool
from lexdb.induction.applying import applied
from lexdb.induction.company import Company, company_in
from lexdb.induction.evidence import Evidence, TooLittleError, evidence_of
from lexdb.induction.head_classes import cluster_heads
from lexdb.induction.idioms import idioms
from lexdb.induction.nouns import Nouns, noun_vectors
from lexdb.induction.paper_patterns import PaperPatterns
from lexdb.induction.paper_types import paper_types
from lexdb.induction.patterns import Patterns
from lexdb.induction.readings import Readings
from lexdb.induction.samples import Sample, sample
from lexdb.induction.storing import store
from lexdb.induction.true_types import Material, true_types
from lexdb.induction.verb_classes import cluster_verbs
from lexdb.induction.verb_features import Thresholds
from lexdb.induction.verb_vectors import verb_vectors
from lexdb.model.preferences import Model
from lexdb.readers.tables import read_table
from lexdb.readers.tables import verb as verb_named
from lexdb.store import queries
from lexdb.store.connection import Connection
from lexdb.store.runs import Result

_SMALL_CORPUS = 30_000  # verb uses; about 250,000 words
_LENT = 20  # arguments' worth to each slot from the bundled lexicon; less and less as the corpus grows to that size

log = logging.getLogger(__name__)


class Jobs:
    """The jobs for one corpus and seed, and what they share."""

    def __init__(self, evidence: Evidence, seed: int, scheduler: str | None = None) -> None:
        self.evidence, self._seed, self.readings = evidence, seed, Readings(evidence, scheduler)

    @cached_property
    def company(self) -> Company:
        if (
            not any(batch.arguments["noun"].any() for batch in self.evidence.batches())
            or self.evidence.pairs.is_empty()
        ):
            raise TooLittleError("The corpus's verbs have no nouns as arguments, which is too little to cluster.")
        return company_in(self.evidence)

    @cached_property
    def nouns(self) -> Nouns:
        return noun_vectors(self.evidence.pairs, self.company.nouns, self._seed)

    @cached_property
    def sample(self) -> Sample:
        return sample(self.evidence, self.readings)

    def reseeded(self, seed: int) -> "Jobs":
        """These jobs with another seed, sharing what draws no lots."""
        jobs = Jobs(self.evidence, seed)
        jobs.company, jobs.sample = self.company, self.sample
        return jobs

    def heads(self, **options: Any) -> Result:
        pairs = self.evidence.pairs
        log.info("Clustering argument heads")
        return cluster_heads(pairs, self._seed, **options)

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
        picture = None
        if method == "views":
            picture = partial(verb_vectors, self.evidence, self.nouns, self.company.verbs, self.sample, seed=self._seed)
        features = (features or "F15").upper()
        return cluster_verbs(
            self.evidence, picture, self._seed, wanted, classes, method, features, Thresholds(**thresholds)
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
            parameters = {"lent": _LENT * (1 if background else max(1 - evidence.size / _SMALL_CORPUS, 0))}
            tables, uses = self.true_types(self.material(), parameters["lent"])
        elif method == "autoclass" and not background:
            log.info("Finding semantic types")
            tables, report = paper_types(evidence, self._seed, classes, **parameters)
            model, parameters["classes"] = Model(tables), classes
            tables, uses = applied(model, evidence, None, PaperPatterns(model))
        else:
            raise LexdbError("The method for slots is ontology or autoclass, and only the first takes --background.")
        summary = {"types": int((tables["semantic_type"]["count"] > 0).sum()), "patterns": tables["pattern"].height}
        return Result("slots", str(method), self._seed, tables, parameters, summary | report, uses)

    def material(self) -> Material:
        evidence = self.evidence
        earlier = evidence.earlier("term").drop_nulls("subtype").group_by(type_id="subtype").agg(terms="term")
        earlier = earlier.join(evidence.earlier("semantic_type"), "type_id")
        return Material(
            evidence, evidence.pairs, self.nouns, self.sample, self.company.explanations, evidence.listed(), earlier
        )

    def true_types(self, material: Material, lent: float) -> tuple[dict[str, pl.DataFrame], dict[str, Spool]]:
        model = Model(true_types(material, self._seed, lent))
        fixed = idioms(material.pairs, self.company.wordings, model.fillers)
        return applied(model, self.evidence, material.sample, Patterns(model, self.evidence, fixed, material.sample))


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
        queries.run(connection, "build.begin", corpus=evidence.corpus.id)
        jobs = Jobs(evidence, seed, scheduler)
        results = work(jobs)
    log.info("Storing the results")
    with connection.transaction():
        stored = store(connection, evidence.corpus, results, use)
        jobs.readings.keep(connection)
    return stored
