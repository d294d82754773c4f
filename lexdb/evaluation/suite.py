"""Every evaluation of one corpus, as rows of scores."""

import os
from collections.abc import Callable, Iterable
from dataclasses import asdict
from statistics import fmean
from typing import Any

import polars as pl

from lexdb.base.results import Row
from lexdb.evaluation import entries, events, frames, preferences, truth, typing, verbs
from lexdb.induction.evidence import evidence_of
from lexdb.induction.verb_features import Thresholds
from lexdb.lookup.session import Session
from lexdb.readers.batches import read_files
from lexdb.readers.parser import chosen_model
from lexdb.semtyping.passages import typed_passages
from lexdb.semtyping.sources import Stored
from lexdb.store import runs

StrPath = str | os.PathLike[str]


class Evaluation:
    """docs/evaluation.md defines the gold files and the scores. `run` is a run's number; by default, the current."""

    def __init__(self, session: Session) -> None:
        self._session = session

    def frames(self, gold: StrPath, *, model: str | None = None) -> Row:
        return asdict(frames.evaluate_frames(gold, chosen_model(model)))

    def events(self, gold: StrPath, *, model: str | None = None) -> list[Row]:
        return [asdict(score) for score in events.evaluate_events(gold, chosen_model(model))]

    def verbs(self, gold: StrPath, *, run: int | None = None, seeds: int | None = None) -> Row:
        """The stored classes; or with `seeds`, the mean of clustering the gold verbs afresh so many times."""
        classes = verbs.read_gold(gold)
        with self._session.reading() as scope:
            if not seeds:
                members = runs.read(scope.connection, scope.run("verbs", run), "verb_member")
                families = verbs.score(classes, members.with_columns(class_id=pl.coalesce("family", "class_id")))
                return asdict(verbs.score(classes, members)) | {"f_of_families": families.f}
            with evidence_of(scope.connection, scope.corpus.name) as evidence:
                scores = [asdict(own) for own in verbs.recluster(evidence, classes, seeds)]
        means = {name: fmean(own[name] for own in scores) for name in ("mpur", "acc", "f")}
        return scores[0] | means | {"lowest_f": min(s["f"] for s in scores), "highest_f": max(s["f"] for s in scores)}

    def paper_tables(self, gold: StrPath, *, seed: int = 0, **thresholds: Any) -> list[Row]:
        """Sun & Korhonen's Tables 2 and 3. The thresholds are those of `Lexicon.cluster_verbs`."""
        classes = verbs.read_gold(gold)
        with self._session.reading() as scope, evidence_of(scope.connection, scope.corpus.name) as evidence:
            return [asdict(row) for row in verbs.paper_tables(evidence, classes, seed, Thresholds(**thresholds))]

    def preferences(self, gold: StrPath, *, run: int | None = None) -> list[Row]:
        with self._session.reading() as scope:
            source = Stored(scope.connection, scope.run("slots", run))
            return [asdict(row) for row in preferences.evaluate_preferences(source, scope.corpus.name, gold)]

    def typing(
        self,
        paths: Iterable[StrPath],
        *,
        gold: StrPath | None = None,
        run: int | None = None,
        format: str | None = None,
        model: str | None = None,
    ) -> list[Row]:
        with self._session.reading() as scope:
            source = Stored(scope.connection, scope.run("slots", run))
            rows = typing.located_mentions(read_files(paths, format, model))
            agreement = [typing.evaluate_agreement(rows, source, gold)] if gold else []
            return [asdict(measure) for measure in typing.evaluate_typing(rows, source) + agreement]

    def types(
        self, paths: Iterable[StrPath], gold: StrPath, *, run: int | None = None, model: str | None = None
    ) -> list[Row]:
        """Against people's noun senses."""
        return self._by_offsets(truth.by_senses, paths, gold, run, model)

    def concepts(
        self, paths: Iterable[StrPath], gold: StrPath, *, run: int | None = None, model: str | None = None
    ) -> list[Row]:
        """Against people's classes of mentions."""
        return self._by_offsets(truth.by_classes, paths, gold, run, model)

    def senses(
        self, paths: Iterable[StrPath], gold: StrPath, *, run: int | None = None, model: str | None = None
    ) -> list[Row]:
        """Against people's verb senses."""
        return self._by_offsets(lambda passages, *_: entries.by_verb_senses(passages, gold), paths, gold, run, model)

    def alternations(self, verbnet: StrPath, *, run: int | None = None) -> list[Row]:
        """Against the frames of a folder of VerbNet's classes."""
        slot = pl.when("transitive").then("slot").otherwise(pl.col("slot") + " alone")
        with self._session.reading() as scope, evidence_of(scope.connection, scope.corpus.name) as evidence:
            slots = evidence.tallied(lambda batch: batch.arguments.group_by("verb", slot=slot).len("count"))
            slots = slots.join(evidence.frames.group_by("verb").agg(uses=pl.col("count").sum()), "verb")
            return entries.by_verbnet(
                verbnet, runs.read(scope.connection, scope.run("slots", run), "alternation"), slots
            )

    def idioms(self, gold: StrPath, *, run: int | None = None) -> list[Row]:
        """Against a list of fixed and free pairs."""
        with self._session.reading() as scope:
            return entries.by_idioms(gold, runs.read(scope.connection, scope.run("slots", run), "pattern"))

    def _by_offsets(
        self,
        score: Callable[..., list[truth.Score]],
        paths: Iterable[StrPath],
        gold: StrPath,
        run: int | None,
        model: str | None,
    ) -> list[Row]:
        with self._session.reading() as scope:
            source, nothing = Stored(scope.connection, scope.run("slots", run)), pl.Series([], dtype=pl.String)
            passages = (own for read in read_files(paths, None, model) for own in typed_passages(read, source))
            return [asdict(row) for row in score(passages, gold, source.model(nothing, nothing, nothing).tree)]
