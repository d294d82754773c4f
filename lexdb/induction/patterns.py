"""Verb patterns in the manner of Corpus Pattern Analysis.

    [Company] raise [Money] (in [Transaction])       410 uses
    [Anything] raise {question, doubt}               120 uses

Uses are grouped by the keys of `pattern_keys`, and each group's other slots are described by the types that they
mostly have. Every use ends up in exactly one pattern, if only in its verb's catch-all.
"""

import numpy as np
import polars as pl

from lexdb.induction.alternations import alternations
from lexdb.induction.pattern_keys import chosen_keys
from lexdb.induction.samples import Sample
from lexdb.induction.tree_cut import cut
from lexdb.induction.verb_senses import senses
from lexdb.model.matching import CATCH_ALL, FIXED, first_match, views
from lexdb.model.ontology import ROOT, Tree
from lexdb.model.preferences import ANY_SLOT, Model
from lexdb.model.templates import template_of

_OPTIONAL_PHRASE, _REQUIRED_PHRASE = 0.25, 0.7  # of a pattern's uses
# A slot shows its commonest types. If a few cannot cover enough of it, it takes anything.
_MOST_TYPES, _LEAST_TYPE_SHARE, _TYPES_MUST_COVER, _ENOUGH = 3, 0.15, 0.6, 40
_MOSTLY, _LEAST_FOR_A_NOTE = 0.65, 8
_PHRASE_ORDER = {"pp:by": -3, "pp:from": -2, "pp:to": -1}
_LEXICAL_SET = 8
_NOTHING = pl.lit(None, pl.String)


def typed_patterns(
    tree: Tree, uses: pl.DataFrame, arguments: pl.DataFrame, idioms: pl.DataFrame, sample: Sample
) -> dict[str, pl.DataFrame]:
    telling = arguments.join(uses.select("id", "verb_start"), "id").select(
        "id",
        "slot",
        "adjunct",
        "filler",
        fronted=pl.col("start") < pl.col("verb_start"),
        type_id=pl.when(pl.col("filler").is_not_null()).then("type_id"),
    )
    nouns = telling.drop_nulls("type_id")
    rates = np.bincount(tree.nodes(nouns["type_id"].to_numpy()), minlength=len(tree)) / nouns.height
    seen = views(uses, telling)
    patterns = chosen_keys(seen, idioms, tree, rates, nouns.group_by("filler").agg(share=pl.len() / nouns.height))
    patterns = patterns.with_columns(
        number=pl.int_range(1, pl.len() + 1, dtype=pl.Int32), idiom=pl.col("keys").list.first().str.starts_with(FIXED)
    )
    matched = first_match(seen, patterns, tree)
    members, telling = matched.join(uses, "id"), telling.join(matched, "id")
    marks = (
        pl.when(pl.col(name).fill_null(False).mean() >= _MOSTLY, pl.len() >= _LEAST_FOR_A_NOTE).then(pl.lit(name))
        for name in ("passive", "negated")
    )
    patterns = _counted(patterns.join(members.group_by("number").agg(note=pl.coalesce(marks)), "number"), members)
    own = telling.filter(~pl.col("adjunct"))
    patterns = patterns.with_columns(senses(patterns, matched, own, sample, tree))
    tables = _tables(patterns, _slots(patterns, telling, tree, rates), members, arguments)
    return tables | {"alternation": alternations(patterns, own)}


def _counted(patterns: pl.DataFrame, members: pl.DataFrame) -> pl.DataFrame:
    found = members.group_by("number").agg(example_id=pl.col("id").sort_by("clutter", "id").first(), count=pl.len())
    share = pl.col("count") / pl.col("count").sum().over("verb")
    return patterns.join(found, "number").with_columns(share=share).sort("number")


def _slots(patterns: pl.DataFrame, arguments: pl.DataFrame, tree: Tree, rates: np.ndarray) -> pl.DataFrame:
    """The types of each slot that a pattern shows, with their lexical sets."""
    key = pl.col("keys").list.first()
    parts = key.str.split_exact("/", 3).struct
    facts = patterns.filter(key != CATCH_ALL).select(
        "number",
        "verb",
        "idiom",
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
    shown |= (
        phrase
        & (present >= _OPTIONAL_PHRASE)
        & (pl.col("present") >= pl.min_horizontal(2, "uses"))
        & (~pl.col("adjunct") | (present >= _REQUIRED_PHRASE) & (pl.col("uses") >= _LEAST_FOR_A_NOTE))
    )
    slots = arguments.group_by("number", "slot").agg(pl.col("adjunct").mean() > 0.5, present=pl.col("id").n_unique())
    slots = slots.join(facts, "number").filter(shown).with_row_index("group")
    slots = slots.with_columns(optional=phrase & ~is_key & (present < _REQUIRED_PHRASE))

    fillers = arguments.drop_nulls("type_id").group_by("number", "slot", "type_id", "filler").len()
    fillers = fillers.join(slots.select("number", "slot", "group", "key_slot", "key_type"), ["number", "slot"])
    fillers = fillers.with_columns(least=_LEAST_TYPE_SHARE * pl.col("len").sum().over("group"))
    fillers = _outermost(cut(fillers, tree, rates, _ENOUGH), tree)
    keyed = pl.when(slot == pl.col("key_slot")).then("key_type")
    sets = _lexical_sets(fillers.with_columns(type_id=pl.coalesce(keyed, "node")))
    whole, said = count.sum().over("number", "slot"), pl.col("type_id") != ROOT
    said &= (count * said).rank("ordinal", descending=True).over("number", "slot") <= _MOST_TYPES
    sets = sets.sort("number", "slot", -count.cast(pl.Int64), "type_id").with_columns(said=said)
    covers = (count * pl.col("said")).sum().over("number", "slot") >= _TYPES_MUST_COVER * whole
    fillers = fillers.join(sets.filter(~covers).select("number", "slot"), ["number", "slot"], "semi")
    sets = pl.concat(
        [sets.filter(covers, "said").drop("said"), _lexical_sets(fillers.with_columns(type_id=ROOT))],
        how="vertical_relaxed",
    )
    return (
        sets.join(slots, ["number", "slot"])
        .sort(
            "number", "optional", slot.replace_strict(_PHRASE_ORDER, default=0), slot, -count.cast(pl.Int64), "type_id"
        )
        .select("number", "verb", "slot", "type_id", "optional", "count", "heads")
    )


def _outermost(fillers: pl.DataFrame, tree: Tree) -> pl.DataFrame:
    """No slot shows a type beside one above it. Nor is it Anything, if all its few fillers are under one type."""
    lower, upper = tree.under[:, 1:].nonzero()
    paths = pl.DataFrame({"type_id": tree.ids[lower], "above": tree.ids[upper + 1], "depth": tree.depths[upper + 1]})
    under = (
        fillers.group_by("group", pl.col("type_id").cast(pl.Int64))
        .agg(pl.col("len").sum())
        .with_columns(whole=pl.col("len").sum().over("group"))
        .join(paths, "type_id")
    )
    nodes = fillers.select("group", above="node").unique()
    outer = (
        under.join(nodes, ["group", "above"])
        .group_by("group", "type_id")
        .agg(outer=pl.col("above").sort_by("depth").first())
    )
    shared = under.filter(pl.col("len").sum().over("group", "above") == pl.col("whole"), pl.col("depth") <= 2)
    shared = shared.group_by("group").agg(shared=pl.col("above").sort_by("depth").last())
    fillers = (
        fillers.cast({"type_id": pl.Int64}).join(outer, ["group", "type_id"], "left").join(shared, "group", "left")
    )
    return fillers.with_columns(node=pl.coalesce("outer", "shared", "node"))


def _lexical_sets(fillers: pl.DataFrame) -> pl.DataFrame:
    fillers = fillers.group_by("number", "slot", "type_id", "filler").agg(pl.col("len").sum())
    return (
        fillers.sort(-pl.col("len").cast(pl.Int64), "filler")
        .group_by("number", "slot", "type_id")
        .agg(count=pl.col("len").sum(), heads=pl.col("filler").head(_LEXICAL_SET))
    )


def paper_patterns(model: Model, uses: pl.DataFrame, arguments: pl.DataFrame) -> dict[str, pl.DataFrame]:
    """One pattern a verb: the type of each of its three slots. The third is shown as its commonest kind."""
    patterns = (
        uses.group_by("verb")
        .len("total")
        .sort("verb")
        .with_row_index("number", 1)
        .with_columns(keys=pl.lit([CATCH_ALL]), idiom=False, words=_NOTHING, note=_NOTHING)
    )
    matched = uses.join(patterns, "verb")
    patterns = _counted(patterns.drop("total"), matched)
    rows = arguments.filter(~pl.col("adjunct")).drop_nulls("filler").join(patterns.select("verb", "number"), "verb")
    places, known = model.find_slots(rows["verb"], rows["slot"])
    rows = rows.with_columns(
        type_id=model.tree.ids[model.likeliest(model.slot_types(np.arange(model.slots.height)))[places]]
    ).filter(pl.Series(known))
    third = ~pl.col("slot").is_in(["subj", "obj"])
    slots = (
        _lexical_sets(rows.with_columns(len=1))
        .sort("number", -pl.col("count").cast(pl.Int64), "slot")
        .with_columns(pooled=pl.when(third).then(pl.lit(ANY_SLOT)).otherwise("slot"), optional=third)
        .unique(["number", "pooled"], keep="first", maintain_order=True)
        .join(patterns.select("number", "verb"), "number", maintain_order="left")
    )
    return _tables(patterns, slots.drop("pooled"), matched, arguments)


def _tables(
    patterns: pl.DataFrame, slots: pl.DataFrame, members: pl.DataFrame, arguments: pl.DataFrame
) -> dict[str, pl.DataFrame]:
    by_pattern = slots.select("number", "slot", "type_id", "optional").rows_by_key("number")
    templates = [
        template_of(verb, keys[0], by_pattern.get(number, []), words, note)
        for number, verb, keys, words, note in patterns.select("number", "verb", "keys", "words", "note").rows()
    ]
    return {
        "pattern": patterns.with_columns(template=pl.Series(templates, dtype=pl.String)).drop("words", "note"),
        "typed_use": members.join(arguments.group_by("id").agg(type_ids="type_id"), "id", "left")
        .sort("id")
        .select("number", "clutter", pl.col("type_ids").fill_null([]), use_id="id"),
        "pattern_slot": slots,
    }
