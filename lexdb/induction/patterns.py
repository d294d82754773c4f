"""Verb patterns in the manner of Corpus Pattern Analysis.

    [Company] raise [Money] (in [Offering])      410 uses
    [Bank] raise [Rate] (to [Percent])           320 uses

Uses are grouped by the keys of `lexdb.model.matching`. A group that is large enough becomes a
pattern, and its other slots are described by the types that they mostly have. Every use ends up in
exactly one pattern, if only in its verb's catch-all.
"""

import numpy as np
import polars as pl

from lexdb.model.matching import CATCH_ALL, first_match, offered_keys
from lexdb.model.preferences import ANY_SLOT, Model
from lexdb.model.templates import template_of

_LEAST_SHARE = 0.01  # of a verb's uses, for a pattern
_DEFINING_PHRASE = 0.25  # of a verb's intransitive uses, for a preposition to head patterns of its own
_OPTIONAL_PHRASE, _REQUIRED_PHRASE = 0.12, 0.75  # of a pattern's uses
# A slot shows its commonest types until they cover enough of it. If a few cannot, it takes anything.
_MOST_TYPES, _LEAST_TYPE_SHARE, _TYPES_COVER, _TYPES_MUST_COVER = 3, 0.1, 0.6, 0.4
_PHRASE_ORDER = {"pp:by": -3, "pp:from": -2, "pp:to": -1}
_LEXICAL_SET = 8


def soft_patterns(model: Model, uses: pl.DataFrame, arguments: pl.DataFrame) -> dict[str, pl.DataFrame]:
    types = arguments.group_by("id").agg(type_ids="type_id")
    arguments = arguments.with_columns(
        type_id=pl.when(pl.col("filler").is_not_null(), pl.col("type_id") != 1000).then("type_id")
    )
    offers = offered_keys(uses, arguments)
    patterns = _keys(uses, offers)
    matched = first_match(offers, patterns.with_columns(keys=pl.concat_list("key")))
    patterns = _counted(patterns, matched.join(uses, "id"))
    slots = _slots(patterns, arguments.filter(~pl.col("adjunct")).join(matched, "id"))
    return _tables(patterns, slots, matched.join(uses, "id"), types)


def _keys(uses: pl.DataFrame, offers: pl.DataFrame) -> pl.DataFrame:
    """Rank by rank, keep the keys that enough of the uses still without a pattern offer."""
    key = pl.col("key")
    totals = (
        uses.group_by("verb")
        .len("total")
        .with_columns(least=pl.max_horizontal(pl.col("total") * _LEAST_SHARE, pl.col("total").log(3).ceil()))
    )
    intransitive = offers.filter(key == "0///").group_by("verb").len("intransitive")
    phrases = offers.filter(rank=1).group_by("verb", "key").len().join(intransitive, "verb")
    minor = phrases.filter(pl.col("len") < _DEFINING_PHRASE * pl.col("intransitive"))
    kept = []
    for rank in range(5):
        groups = offers.filter(rank=rank).group_by("verb", "key").agg(len=pl.col("id").n_unique()).join(totals, "verb")
        groups = groups.filter((pl.col("len") >= pl.col("least")) | (key == CATCH_ALL))
        groups = groups.with_columns(phrase=key.str.replace(r"\d*$", ""))
        groups = groups.join(minor, left_on=["verb", "phrase"], right_on=["verb", "key"], how="anti")
        kept.append(groups.select("verb", "key", "len", "total"))
        offers = offers.filter(pl.col("rank") > rank).join(offers.join(groups, ["verb", "key"], "semi"), "id", "anti")
    return (
        pl.concat(kept)
        .sort("verb", -pl.col("len").cast(pl.Int64), "key")
        .drop("len")
        .with_row_index("number", 1)
        .cast({"number": pl.Int32})
    )


def _counted(patterns: pl.DataFrame, matched: pl.DataFrame) -> pl.DataFrame:
    members = matched.sort("clutter", "id").group_by("number").agg(example_id=pl.col("id").first(), count=pl.len())
    return patterns.join(members, "number").with_columns(share=pl.col("count") / pl.col("total")).sort("number")


def _slots(patterns: pl.DataFrame, arguments: pl.DataFrame) -> pl.DataFrame:
    """The types of each slot that a pattern shows, with their lexical sets."""
    parts = pl.col("key").str.split_exact("/", 3).struct
    facts = patterns.filter(pl.col("key") != CATCH_ALL).select(
        "number",
        "verb",
        uses="count",
        objects=parts[0].cast(pl.Int8),
        key_slot=parts[2],
        key_type=parts[3].cast(pl.Int32, strict=False),
    )
    present = arguments.group_by("number", "slot").agg(present=pl.col("id").n_unique())
    slot, count, present_share = pl.col("slot"), pl.col("count"), pl.col("present") / pl.col("uses")
    is_key, phrase = slot == pl.col("key_slot"), slot.str.starts_with("pp:")
    shown = (
        is_key
        | (slot == "subj")
        | (slot == "obj") & (pl.col("objects") > 0)
        | (slot == "recipient") & (pl.col("objects") > 1)
        | phrase & (present_share >= _OPTIONAL_PHRASE) & (pl.col("present") >= pl.min_horizontal(2, "uses"))
    )
    share, place = count / count.sum().over("number", "slot"), pl.int_range(pl.len()).over("number", "slot")
    main = pl.when(is_key & pl.col("key_type").is_not_null()).then(pl.col("type_id") == pl.col("key_type"))
    leading = (place < _MOST_TYPES) & (share.cum_sum().over("number", "slot") - share < _TYPES_COVER)
    leading &= (place == 0) | (share >= _LEAST_TYPE_SHARE) & (count > 1)
    usual = leading & (
        (count * leading).sum().over("number", "slot") >= _TYPES_MUST_COVER * count.sum().over("number", "slot")
    )
    return (
        _lexical_sets(arguments)
        .join(present, ["number", "slot"])
        .join(facts, "number")
        .filter(shown)
        .sort("number", "slot", -count.cast(pl.Int64), "type_id")
        .filter(main.otherwise(usual))
        .with_columns(optional=phrase & ~is_key & (present_share < _REQUIRED_PHRASE))
        .sort("number", "optional", slot.replace_strict(_PHRASE_ORDER, default=0), maintain_order=True)
        .select("number", "verb", "slot", "type_id", "optional", "count", "heads")
    )


def _lexical_sets(arguments: pl.DataFrame) -> pl.DataFrame:
    fillers = arguments.drop_nulls("type_id").group_by("number", "slot", "type_id", "filler").len()
    return (
        fillers.sort(-pl.col("len").cast(pl.Int64), "filler")
        .group_by("number", "slot", "type_id")
        .agg(count=pl.col("len").sum(), heads=pl.col("filler").head(_LEXICAL_SET))
    )


def paper_patterns(model: Model, uses: pl.DataFrame, arguments: pl.DataFrame) -> dict[str, pl.DataFrame]:
    """One pattern a verb: the type of each of its three slots. The third is shown as its commonest kind."""
    patterns = (
        uses.group_by("verb").len("total").sort("verb").with_row_index("number", 1).with_columns(key=pl.lit(CATCH_ALL))
    )
    matched, types = uses.join(patterns, "verb"), arguments.group_by("id").agg(type_ids="type_id")
    patterns = _counted(patterns, matched)
    rows = arguments.filter(~pl.col("adjunct")).drop_nulls("filler").join(patterns.select("verb", "number"), "verb")
    places, known = model.find_slots(rows["verb"], rows["slot"])
    rows = rows.with_columns(
        type_id=model.tree.ids[model.likeliest(model.slot_types(np.arange(model.slots.height)))[places]]
    ).filter(pl.Series(known))
    third = ~pl.col("slot").is_in(["subj", "obj"])
    slots = (
        _lexical_sets(rows)
        .sort("number", -pl.col("count").cast(pl.Int64), "slot")
        .with_columns(pooled=pl.when(third).then(pl.lit(ANY_SLOT)).otherwise("slot"), optional=third)
        .unique(["number", "pooled"], keep="first", maintain_order=True)
        .join(patterns.select("number", "verb"), "number", maintain_order="left")
    )
    return _tables(patterns, slots.drop("pooled"), matched, types)


def _tables(
    patterns: pl.DataFrame, slots: pl.DataFrame, matched: pl.DataFrame, types: pl.DataFrame
) -> dict[str, pl.DataFrame]:
    by_pattern = slots.select("number", "slot", "type_id", "optional").rows_by_key("number")
    templates = [
        template_of(verb, key, by_pattern.get(number, []))
        for number, verb, key in patterns.select("number", "verb", "key").rows()
    ]
    return {
        "pattern": patterns.with_columns(
            template=pl.Series(templates, dtype=pl.String), keys=pl.concat_list("key"), idiom=False
        ).drop("total", "key"),
        "typed_use": matched.join(types, "id", "left")
        .sort("id")
        .select("number", "clutter", pl.col("type_ids").fill_null([]), use_id="id"),
        "pattern_slot": slots,
    }
