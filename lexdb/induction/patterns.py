"""Verb patterns in the manner of Corpus Pattern Analysis.

    [Company] raise [Money] (in [Transaction])       410 uses
    [Anything] raise {question, doubt}               120 uses

Uses are grouped by the keys of `pattern_keys`, and each group's other slots are described by the types that they
mostly have. Every use ends up in exactly one pattern, if only in its verb's catch-all.
"""

import numpy as np
import polars as pl

from lexdb.induction.alternations import alternations
from lexdb.induction.evidence import Evidence
from lexdb.induction.lexical_sets import Lexis
from lexdb.induction.pattern_counts import PatternCounts, lexical_sets, pattern_tables
from lexdb.induction.pattern_keys import Usual, chosen_keys, phrase_counts
from lexdb.induction.samples import Sample
from lexdb.induction.tree_cut import summary
from lexdb.induction.verb_senses import senses
from lexdb.model.matching import CATCH_ALL, FIXED
from lexdb.model.ontology import ONTOLOGY, ROOT, Tree
from lexdb.model.preferences import Model

_OPTIONAL_PHRASE, _REQUIRED_PHRASE = 0.25, 0.7  # of a pattern's uses
_MOSTLY, _LEAST_FOR_A_NOTE = 0.65, 8
_KNOWN = 0.6  # the share of its uses whose main slot has a known type, unless a pattern is one of leftovers
_PHRASE_ORDER = {"pp:by": -3, "pp:from": -2, "pp:to": -1}


class Patterns:
    def __init__(self, model: Model, evidence: Evidence, idioms: pl.DataFrame, sample: Sample) -> None:
        self._idioms, self._sample = idioms, sample
        phrases = evidence.tallied(lambda batch: phrase_counts(batch.arguments))
        self._usual = Usual(
            model.to_ontology(model.type_shares[None])[0], Lexis(model.fillers, sample), phrases, evidence.size
        )
        # Patterns name only the ontology's types, which mean the same to every reader and in every build.
        above = np.where(model.induced, model.tree.ids[model.tree.parents], model.tree.ids)
        self._general = pl.col("type_id").replace_strict(model.tree.ids, above)

    def chosen(self, seen: pl.DataFrame) -> pl.DataFrame:
        keys = chosen_keys(seen.with_columns(self._general), self._idioms, self._usual)
        return keys.with_columns(idiom=pl.col("keys").list.first().str.starts_with(FIXED))

    def described(self, patterns: pl.DataFrame, counts: PatternCounts) -> dict[str, pl.DataFrame]:
        marks = (
            pl.when(pl.col(name) >= _MOSTLY * pl.col("count"), pl.col("count") >= _LEAST_FOR_A_NOTE).then(pl.lit(name))
            for name in ("passive", "negated")
        )
        patterns = counts.counted(patterns).with_columns(note=pl.coalesce(marks))
        slots, fillers = counts.slots.total(), counts.fillers.total().with_columns(self._general)
        patterns = _with_main_slots(patterns, fillers)
        own = fillers.filter(~pl.col("adjunct"))
        patterns = patterns.with_columns(
            senses(patterns, own, pl.concat(counts.read), self._sample.verbs, self._usual.lexis)
        )
        tables = pattern_tables(
            patterns.drop("apart", "main", "leftover"), _slots(patterns, slots, fillers, ONTOLOGY, self._usual.rates)
        )
        return tables | {"alternation": alternations(patterns, own)}


def _with_main_slots(patterns: pl.DataFrame, fillers: pl.DataFrame) -> pl.DataFrame:
    """With the `main` slot, by which the patterns of one shape differ, and whether each has only what is `leftover`."""
    key = pl.col("keys").list.first()
    parts = key.str.split_exact("/", 3).struct
    main = pl.when(parts[2] != "").then(parts[2]).when(parts[0] == "0").then(pl.lit("subj")).otherwise(pl.lit("obj"))
    known = fillers.filter(pl.col("type_id") != ROOT).group_by("number", main="slot").agg(known=pl.col("count").sum())
    patterns = patterns.with_columns(main=main).join(known, ["number", "main"], "left", maintain_order="left")
    vague = key.str.contains(r"^[01]///$|/(obj|pp:[^/]*)/$") & (pl.col("known").fill_null(0) < _KNOWN * pl.col("count"))
    others = (~key.str.ends_with("/")).any().over("verb", parts[0], parts[1], "main")
    return patterns.with_columns(leftover=(key == CATCH_ALL) | vague & others).drop("known")


def _slots(
    patterns: pl.DataFrame, slots: pl.DataFrame, fillers: pl.DataFrame, tree: Tree, rates: np.ndarray
) -> pl.DataFrame:
    """The types of each slot that a pattern shows, with their lexical sets."""
    key = pl.col("keys").list.first()
    parts = key.str.split_exact("/", 3).struct
    facts = patterns.filter(key != CATCH_ALL).select(
        "number",
        "verb",
        "leftover",
        "main",
        uses="count",
        objects=parts[0].cast(pl.Int8, strict=False),
        key_phrase=parts[1],
        key_slot=parts[2],
        key_type=parts[3].cast(pl.Int64, strict=False),
    )
    slot, count, present = pl.col("slot"), pl.col("count"), pl.col("present") / pl.col("uses")
    is_key, phrase = (slot == pl.col("key_slot")) | (slot == pl.col("key_phrase")), slot.str.starts_with("pp:")
    objects = pl.col("objects").fill_null(2 * (present >= 0.5))
    shown = is_key | (slot == "subj") | (slot == "obj") & (objects > 0) | (slot == "recipient") & (objects > 1)
    usual = (present >= _REQUIRED_PHRASE) & (pl.col("uses") >= _LEAST_FOR_A_NOTE)
    recurs = (present >= _OPTIONAL_PHRASE) & (pl.col("present") >= pl.min_horizontal(2, "uses"))
    shown |= phrase & recurs & (~pl.col("adjunct") | usual)
    slots = slots.group_by("number", "slot").agg(
        adjunct=count.filter("adjunct").sum() > count.sum() / 2, present=count.sum()
    )
    slots = slots.join(facts, "number").filter(shown).with_row_index("group")
    slots = slots.with_columns(
        optional=phrase & ~is_key & (present < _REQUIRED_PHRASE),
        key_type=pl.when("leftover", slot == pl.col("main"))
        .then(ROOT)
        .when(slot == pl.col("key_slot"))
        .then("key_type"),
    )

    fillers = fillers.join(slots.select("number", "slot", "group", "key_type"), ["number", "slot"])
    keyed = fillers.drop_nulls("key_type")
    # A use may have several fillers in its key's slot, of which only one need be of the key's type.
    inside = tree.under[tree.nodes(keyed["type_id"].to_numpy()), tree.nodes(keyed["key_type"].to_numpy())] > 0
    found = [
        keyed.filter(inside).with_columns(type_id="key_type"),
        summary(fillers.filter(pl.col("key_type").is_null()), tree, rates).with_columns(type_id="node"),
    ]
    sets = lexical_sets(pl.concat(found, how="diagonal_relaxed"))
    return (
        sets.filter((pl.col("type_id") != ROOT) | (pl.len().over("number", "slot") == 1))
        .join(slots, ["number", "slot"])
        .sort(
            "number", "optional", slot.replace_strict(_PHRASE_ORDER, default=0), slot, -count.cast(pl.Int64), "type_id"
        )
        .select("number", "verb", "slot", "type_id", "optional", "count", "heads")
    )
