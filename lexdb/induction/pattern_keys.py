"""Which patterns each verb has, as the keys of `lexdb.model.matching`. Each view takes of the uses that remain."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from lexdb.induction.tree_cut import cut
from lexdb.model.matching import IDIOM, QUOTED, REST, SHAPE, SUBJECT, TELLING, WITH_PHRASE, first_match
from lexdb.model.ontology import ROOT, Tree

_LEAST_SHARE = 0.01  # of a verb's uses, for a pattern
_SELECTS, _SELECTED_SHARE = 2.5, 0.025  # a verb's own preposition: its lift over other verbs, and its share of uses
# A few words define a use if they are most of it, and its type is mostly other words.
_SET_WORDS, _SET_COVERS, _SET_IN_TYPE, _LEAST_IN_SET = 5, 0.75, 0.3, 8
_GROUP = ["verb", "view"]


@dataclass(frozen=True)
class Usual:
    """Of all `uses`: each type's rate, each `filler`'s `share`, and the `count` of each phrase's `view`."""

    rates: np.ndarray
    shares: pl.DataFrame
    phrases: pl.DataFrame
    uses: int


def phrase_counts(arguments: pl.DataFrame) -> pl.DataFrame:
    view = pl.when("transitive").then(pl.format("1/{}/obj/", "slot")).otherwise(pl.format("0//{}/", "slot"))
    return arguments.filter(~pl.col("adjunct"), pl.col("slot").str.starts_with("pp:")).group_by(view=view).len("count")


def chosen_keys(seen: pl.DataFrame, idioms: pl.DataFrame, tree: Tree, usual: Usual) -> pl.DataFrame:
    """`verb`, `keys`, and any `words` to show."""
    total = pl.col("total")
    totals = seen.filter(order=REST).group_by("verb").len("total")
    totals = totals.with_columns(least=pl.max_horizontal(total * _LEAST_SHARE, total.log(3).ceil()))
    found, taken = [], seen.select("id").clear()
    for order in range(REST + 1):
        rows = seen.filter(order=order)
        if order in (WITH_PHRASE, TELLING):
            rows = _selected(rows, totals, usual)
        rows = rows.join(taken, "id", "anti").join(totals, "verb")
        rows = rows.filter((pl.len().over(_GROUP) >= pl.col("least")) | (order in (IDIOM, REST)))
        if order == IDIOM:
            keys = idioms.join(totals, "verb").select(
                "verb", "words", keys=pl.concat_list(pl.format("=//{}/'{}", "slot", "filler"))
            )
        elif order in (QUOTED, SHAPE, REST):
            keys = _bare(rows)
        else:
            keys = _by_type(rows, tree, usual.rates, usual.shares)
            if order != SUBJECT:  # a preposition makes a pattern whatever fills the slot
                rest = rows.join(first_match(rows, keys.with_columns(number=0), tree), "id", "anti")
                rest = rest.filter(pl.len().over(_GROUP) >= pl.col("least"), pl.col("view").str.contains("/pp:"))
                keys = pl.concat([keys, _bare(rest)], how="diagonal")
        taken = pl.concat([taken, first_match(rows, keys.with_columns(number=0), tree).select("id")])
        found.append(keys)
    return pl.concat(found, how="diagonal").sort("verb", pl.col("keys").list.first())


def _bare(rows: pl.DataFrame) -> pl.DataFrame:
    return rows.select(_GROUP).unique().select("verb", keys=pl.concat_list("view"))


def _selected(rows: pl.DataFrame, totals: pl.DataFrame, usual: Usual) -> pl.DataFrame:
    """Without the prepositions that a verb takes no more than others do. Of two in one use, the verb's commoner."""
    share = pl.col("len") / pl.col("total")
    groups = rows.group_by(_GROUP).len().join(totals, "verb").join(usual.phrases, "view", "left")
    others = ((pl.col("count").cast(pl.Int64) - pl.col("len")).clip(0) + 1) / (usual.uses - pl.col("total") + 100)
    selected = (share >= _SELECTED_SHARE) & (share >= _SELECTS * others)
    groups = groups.filter(selected | ~pl.col("view").str.contains("/pp:")).select(*_GROUP, "len")
    rows = rows.join(groups, _GROUP)
    return rows.filter(pl.col("len") == pl.col("len").max().over("id")).drop("len")


def _by_type(rows: pl.DataFrame, tree: Tree, rates: np.ndarray, shares: pl.DataFrame) -> pl.DataFrame:
    rows = rows.drop_nulls(["filler", "type_id"]).group_by(*_GROUP, "least", "type_id", "filler").len("count")
    rows = cut(rows.with_columns(group=pl.struct(_GROUP).hash()), tree, rates)
    of_type = pl.DataFrame({"node": tree.ids, "rate": rates @ tree.under})
    words = rows.group_by(*_GROUP, "node", "least", "filler").agg(pl.col("count").sum()).join(of_type, "node")
    words = words.join(shares, "filler").sort(-pl.col("count").cast(pl.Int64), "filler")
    count, word = pl.col("count"), pl.col("filler")
    leading = (pl.int_range(pl.len()) < _SET_WORDS) & (count * 12 >= count.first()) & (count > 1)
    groups = words.group_by(*_GROUP, "node", "least", "rate").agg(
        count=count.sum(),
        words=word.filter(leading),
        covered=count.filter(leading).sum(),
        share=pl.col("share").filter(leading).sum(),
        classes=word.filter(leading).str.starts_with("<").any(),
    )
    is_set = pl.col("covered") >= pl.max_horizontal(_SET_COVERS * pl.col("count"), "least", _LEAST_IN_SET)
    is_set &= ~pl.col("classes") & (pl.col("share") < _SET_IN_TYPE * pl.col("rate"))
    sets = (
        groups.filter(is_set)
        .explode("words")
        .group_by(*_GROUP, "node", maintain_order=True)
        .agg(
            pl.format("{{{}}}", pl.col("words").str.join(", ")).alias("shown"),
            keys=pl.format("{}'{}", pl.col("view").first(), "words"),
        )
    )
    types = groups.filter(~is_set, pl.col("node") != ROOT)
    types = types.select("verb", keys=pl.concat_list(pl.format("{}{}", "view", "node")))
    return pl.concat([sets.select("verb", "keys", words="shown"), types], how="diagonal")
