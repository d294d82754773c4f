"""Verb classes against a gold standard: mPUR, ACC and F (Sun & Korhonen 2009, section 4.3)."""

import logging
import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import polars as pl

from lexdb.base.errors import InputError
from lexdb.clustering.divergence import skew_kernel
from lexdb.clustering.measures import purity_accuracy_f
from lexdb.clustering.pairwise import pairwise
from lexdb.clustering.spectral import mncut
from lexdb.induction.evidence import Evidence, TooLittleError
from lexdb.induction.jobs import Jobs
from lexdb.induction.verb_features import SETS, Features, Thresholds
from lexdb.readers import tables

_PAIRWISE_RUNS = 20

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Gold:
    """The class of each verb that can be scored, and how many cannot."""

    classes: Mapping[str, str]
    left_out: int

    @property
    def size(self) -> int:
        return len(set(self.classes.values()))


@dataclass(frozen=True)
class ClassScores:
    """Percentages. The random baseline is the paper's: one over the number of classes."""

    verbs: int
    missing: int
    classes: int
    mpur: float
    acc: float
    f: float
    baseline: float
    left_out: int  # gold verbs that have several classes, or several words


@dataclass(frozen=True)
class FeatureScores:
    """A row of the paper's Tables 2 and 3."""

    features: str
    description: str
    total: int  # features
    average: float  # features that a verb has
    pairwise: float | None  # F
    mncut: float | None
    baseline: float


def read_gold(path: str | os.PathLike[str]) -> Gold:
    """A table of verb and class, or a folder of VerbNet XML."""
    pairs = (
        [
            (tables.verb(own.get("name", "")), name)
            for name, root in verbnet_classes(Path(path))
            for own in root.iter("MEMBER")
        ]
        if Path(path).is_dir()
        else tables.read_table(path, {"verb": tables.verb, "class": str})
    )
    if not pairs:
        raise InputError(f"{path} holds no VerbNet classes. Name a folder of its .xml files, or a verb/class table.")
    labels: dict[str, set[str]] = {}
    for verb, label in pairs:
        labels.setdefault(verb, set()).add(" ".join(label.casefold().split()))
    phrasal = {verb for verb in labels if "_" in verb}
    gold = {verb: min(own) for verb, own in labels.items() if len(own) == 1 and verb not in phrasal}
    if len(gold) < len(labels):
        log.warning(
            "%s: lexdb gives one class to each bare verb. Left out: %d verbs with several classes, and %d phrasal.",
            *(path, len(labels) - len(gold) - len(phrasal), len(phrasal)),
        )
    if not gold:
        raise InputError(f"{path} has no bare verb with just one class. Keep each verb's main class.")
    return Gold(gold, len(labels) - len(gold))


def verbnet_classes(folder: Path) -> Iterator[tuple[str, ElementTree.Element]]:
    for file in sorted(folder.rglob("*.xml")):
        try:
            root = ElementTree.parse(file).getroot()
        except ElementTree.ParseError as error:
            raise InputError(f"{file} is not well-formed XML: {error}. Mend or remove it.") from error
        yield root.get("ID", file.stem), root


def score(gold: Gold, members: pl.DataFrame) -> ClassScores:
    """A gold verb that has no class counts as an error."""
    found = members.filter(pl.col("lemma").is_in(list(gold.classes)))
    missing = len(gold.classes) - found.height
    measures = purity_accuracy_f(found["class_id"].to_list(), [gold.classes[verb] for verb in found["lemma"]], missing)
    return ClassScores(len(gold.classes), missing, gold.size, *measures, 100 / gold.size, gold.left_out)


def recluster(evidence: Evidence, gold: Gold, seeds: int) -> list[ClassScores]:
    """The default method on the gold verbs alone, told only how many classes there are."""
    jobs = Jobs(evidence, 0)
    found = (jobs.reseeded(seed).verbs(wanted=list(gold.classes), classes=gold.size) for seed in range(seeds))
    return [score(gold, result.tables["verb_member"]) for result in found]


def paper_tables(evidence: Evidence, gold: Gold, seed: int, thresholds: Thresholds) -> Iterator[FeatureScores]:
    """Every feature set by both methods. F8 needs `thresholds.frame_table`, and is left blank without it."""
    verbs = evidence.lemmas["lemma"]
    verbs, classes = verbs.filter(verbs.is_in(list(gold.classes))), gold.size
    if len(verbs) < classes:
        raise TooLittleError(
            f"Only {len(verbs)} gold verbs occur, which is too little to cluster into {classes} classes."
        )
    features = Features(evidence, verbs, classes, seed, thresholds)

    def f_measure(labels: np.ndarray) -> float:
        return score(gold, pl.DataFrame({"lemma": verbs, "class_id": labels})).f

    for name, (description, _) in SETS.items():
        log.info("Feature set %s", name)
        blank = FeatureScores(name, description, 0, 0, None, None, 100 / classes)
        try:
            counts = None if name == "F8" and thresholds.frame_table is None else features.counts(name).matrix
        except TooLittleError:
            counts = None
        if counts is None or not counts.nnz:
            yield blank
            continue
        kernel = skew_kernel(counts)
        annealed = float(np.mean([f_measure(pairwise(kernel, classes, seed + run)) for run in range(_PAIRWISE_RUNS)]))
        cut = f_measure(mncut(kernel, classes, seed))
        yield FeatureScores(name, description, counts.shape[1], counts.nnz / len(verbs), annealed, cut, blank.baseline)
