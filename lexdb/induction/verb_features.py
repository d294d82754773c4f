"""The feature sets F1 to F17 of Sun & Korhonen (2009), section 2.2, composed from a few shared parts."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

import polars as pl
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from lexdb.base.errors import LexdbError
from lexdb.grammar.contexts import verb_collocations
from lexdb.grammar.fillers import PROPOSITION
from lexdb.induction.evidence import Batch, Evidence
from lexdb.induction.head_classes import RELATION, cluster_heads
from lexdb.induction.matrices import Counts, of_contexts, tallied, to_matrix
from lexdb.readers import tables

_COLLOCATIONS = 600
_PAPER_FREQUENCY, _PAPER_VERBS = 40, 5
_PAPER_USES = 400_000  # 204 verbs with about 2,000 uses each
_SUBJECT, _OBJECT, _ALL = ["subj"], ["obj"], ["subj", "obj", "iobj"]


@dataclass(frozen=True)
class Thresholds:
    """Those left as None are the paper's, scaled down where the verbs have fewer uses than the paper's had."""

    min_frequency: int | None = None  # a feature must be seen more often than this
    min_verbs: int | None = None  # and with at least so many verbs
    head_frequency: int | None = None
    head_verbs: int | None = None
    max_uses: int = 10_000
    frame_table: str | os.PathLike[str] | None = None  # for F8


@dataclass
class Features:
    """The features of some verbs that are to fall into so many classes."""

    evidence: Evidence
    verbs: pl.Series
    classes: int
    seed: int
    thresholds: Thresholds = field(default_factory=Thresholds)
    _head_classes: dict[tuple[int, int], pl.DataFrame] = field(default_factory=dict)

    def counts(self, name: str) -> Counts:
        if name not in SETS:
            raise LexdbError(f"There is no feature set '{name}'. Choose from F1 to F17.")
        rows = SETS[name][1](self)
        if name != "F8":  # the cap on uses scales a verb's counts, which is what sampling does on average
            uses = self._uses.group_by(word="lemma").len()
            rows = rows.join(uses, "word").with_columns(
                pl.col("count") * (self.thresholds.max_uses / pl.col("len")).clip(0, 1)
            )
        scale = min(1, self._uses.height / _PAPER_USES)
        frequency, verbs = self.thresholds.min_frequency, self.thresholds.min_verbs
        least_verbs: float = min(_PAPER_VERBS, len(self.verbs) // 10 + 1) if verbs is None else verbs
        if int(name[1:]) >= 12:  # a preference must be shared by nearly a class's worth of verbs
            least_verbs = max(least_verbs, 0.9 * len(self.verbs) / self.classes)
        return to_matrix(
            rows,
            self.verbs,
            (_PAPER_FREQUENCY * scale if frequency is None else frequency) + 1e-9,
            least_verbs,
        )

    @cached_property
    def _own(self) -> Batch:
        return self.evidence.of_lemmas(self.verbs)

    @property
    def _uses(self) -> pl.DataFrame:
        return self._own.uses

    @cached_property
    def _near(self) -> pl.DataFrame:
        own, stop_words = pl.col("word").is_in(self.verbs.implode()), ENGLISH_STOP_WORDS
        return self.evidence.counted_in_parses([lambda graph: verb_collocations(graph, stop_words).filter(own)])[0]

    @cached_property
    def _arguments(self) -> pl.DataFrame:
        """With the paper's `relation`, and the `frame` of F7: the use's frame and all its prepositions."""
        return self._own.arguments.with_columns(relation=RELATION)

    @cached_property
    def _parameterised(self) -> pl.DataFrame:
        phrases = (
            self._arguments.filter(relation="iobj").group_by("id").agg(pl.col("slot").unique().sort().str.join(" "))
        )
        frame = pl.concat_str("scf", "slot", separator=" ", ignore_nulls=True)
        return self._uses.join(phrases, "id", "left").select("id", "lemma", frame=frame)

    def _heads(self, relations: list[str]) -> pl.DataFrame:
        rows = self._arguments.filter(pl.col("relation").is_in(relations), pl.col("filler").ne_missing(PROPOSITION))
        return rows.with_columns(head=pl.coalesce("filler", "head"))

    def collocations(self) -> pl.DataFrame:
        near = of_contexts(self._near)
        totals = near.group_by("feature").agg(pl.col("count").sum())
        return near.join(totals.sort("count", "feature", descending=True).head(_COLLOCATIONS), "feature", "semi")

    def prepositions(self) -> pl.DataFrame:
        return tallied(self._arguments.filter(relation="iobj"), "lemma", "slot")

    def lexical(self) -> pl.DataFrame:
        return tallied(self._heads(_ALL), "lemma", "relation", "head")

    def frames(self, *more: str) -> pl.DataFrame:
        return tallied(self._uses, "lemma", "scf", *more)

    def frames_with_prepositions(self) -> pl.DataFrame:
        return tallied(self._parameterised, "lemma", "frame")

    def outside_frames(self) -> pl.DataFrame:
        if self.thresholds.frame_table is None:
            raise LexdbError("F8 takes its frames from a table of verb, frame and count. Name one with --frame-table.")
        rows = tables.read_table(
            self.thresholds.frame_table, {"verb": tables.verb, "frame": str, "count": tables.whole_number}
        )
        return pl.DataFrame(rows, ["word", "feature", "count"], orient="row").group_by("word", "feature").sum()

    def refined(self, relations: list[str], preferences: tuple[int, int] | None = None) -> pl.DataFrame:
        """F7, and each of its frames crossed with the heads, or the classes of heads, seen in it."""
        rows = self._heads(relations).join(self._parameterised.drop("lemma"), "id")
        if preferences:
            if preferences not in self._head_classes:
                limits = self.thresholds.head_frequency, self.thresholds.head_verbs
                found = cluster_heads(self.evidence.pairs, self.seed, *preferences, *limits)
                self._head_classes[preferences] = found.tables["sp_class"]
            rows = rows.join(self._head_classes[preferences], "head").with_columns(head="class_id")
        return pl.concat([self.frames_with_prepositions(), tallied(rows, "lemma", "frame", "relation", "head")])


SETS: dict[str, tuple[str, Callable[[Features], pl.DataFrame]]] = {
    "F1": ("CO", Features.collocations),
    "F2": ("LP (p)", Features.prepositions),
    "F3": ("LP (all)", lambda f: pl.concat([f.prepositions(), f.lexical()])),
    "F4": ("SCF", Features.frames),
    "F5": ("SCF+CO", lambda f: pl.concat([f.frames(), f.collocations()])),
    "F6": ("SCF+POS", lambda f: f.frames("tense")),
    "F7": ("SCF+P", Features.frames_with_prepositions),
    "F8": ("SCF (outside)", Features.outside_frames),
    "F9": ("SCF+LP (s)", lambda f: f.refined(_SUBJECT)),
    "F10": ("SCF+LP (o)", lambda f: f.refined(_OBJECT)),
    "F11": ("SCF+LP (all)", lambda f: f.refined(_ALL)),
    "F12": ("SCF+SP20 (s)", lambda f: f.refined(_SUBJECT, (200, 20))),
    "F13": ("SCF+SP20 (o)", lambda f: f.refined(_OBJECT, (200, 20))),
    "F14": ("SCF+SP20 (all)", lambda f: f.refined(_ALL, (200, 20))),
    "F15": ("SCF+SP30 (s)", lambda f: f.refined(_SUBJECT, (500, 30))),
    "F16": ("SCF+SP30 (o)", lambda f: f.refined(_OBJECT, (500, 30))),
    "F17": ("SCF+SP30 (all)", lambda f: f.refined(_ALL, (500, 30))),
}
