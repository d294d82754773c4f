"""Which patterns each verb has, as the keys of `lexdb.model.matching`. Each view takes of the uses that remain."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from lexdb.induction.lexical_sets import Lexis
from lexdb.induction.tree_cut import cut
from lexdb.model.matching import IDIOM, QUOTED, REST, SHAPE, SUBJECT, TELLING, WITH_PHRASE, first_match
from lexdb.model.ontology import ONTOLOGY, ROOT

_LEAST_SHARE = 0.01  # of a verb's uses, for a pattern
_SELECTS, _SELECTED_SHARE = 2.5, 0.025  # a verb's own preposition: its lift over other verbs, and its share of uses
_WITH_IT = 0.4  # the share of an object's uses that have a preposition, if the two make a pattern
_GROUP = ["verb", "view"]
_KEY = pl.col("keys").list.first()


@dataclass(frozen=True)
class Usual:
    """Of all `uses`: the rate of each node of the ontology, the words, and the `count` of each phrase's `view`."""

    rates: np.ndarray
    lexis: Lexis
    phrases: pl.DataFrame
    uses: int


def phrase_counts(arguments: pl.DataFrame) -> pl.DataFrame:
    view = pl.when("transitive").then(pl.format("1/{}/obj/", "slot")).otherwise(pl.format("0//{}/", "slot"))
    return arguments.filter(~pl.col("adjunct"), pl.col("slot").str.starts_with("pp:")).group_by(view=view).len("count")


def chosen_keys(seen: pl.DataFrame, idioms: pl.DataFrame, usual: Usual) -> pl.DataFrame:
    """`verb`, `keys`, any `words` to show, and whether an idiom's meaning stands `apart`."""
    total = pl.col("total")
    totals = seen.filter(order=REST).group_by("verb").len("total")
    totals = totals.with_columns(least=pl.max_horizontal(total * _LEAST_SHARE, total.log(3).ceil()))
    fixed = pl.concat_list(pl.format("=//{}/'{}", "slot", "filler"))
    found = [idioms.join(totals, "verb").select("verb", "words", "apart", keys=fixed)]
    left = seen.join(totals, "verb")

    def add(keys: pl.DataFrame, order: int) -> None:
        nonlocal left
        found.append(keys)
        left = left.join(first_match(left.filter(order=order), keys.with_columns(number=0), ONTOLOGY), "id", "anti")

    def common(order: int) -> pl.DataFrame:
        rows = left.filter(order=order)
        rows = _selected(rows, totals, usual) if order in (WITH_PHRASE, TELLING) else rows
        return rows.filter(pl.len().over(_GROUP) >= pl.col("least"))

    add(found.pop(), IDIOM)
    add(_bare(common(QUOTED)), QUOTED)
    add(_mostly_with_phrase(_by_filler(common(WITH_PHRASE), usual), left), WITH_PHRASE)
    add(_by_filler(common(TELLING), usual), TELLING)
    add(_bare(common(WITH_PHRASE)), WITH_PHRASE)
    add(_bare(common(TELLING).filter(pl.col("view").str.contains("/pp:"))), TELLING)
    add(_by_filler(common(SUBJECT), usual), SUBJECT)
    add(_bare(common(SHAPE)), SHAPE)
    found.append(_bare(seen.filter(order=REST)))
    return pl.concat(found, how="diagonal").with_columns(pl.col("apart").fill_null(False)).sort("verb", _KEY)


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


def _mostly_with_phrase(keys: pl.DataFrame, left: pl.DataFrame) -> pl.DataFrame:
    """The keys whose objects often have their preposition: "charge [Person] with", but not "raise [Money] from"."""
    keys = keys.with_row_index("number").with_columns(phrase=_KEY.str.extract("^1/(pp:[^/]*)/"))
    objects = left.filter(order=TELLING, view="1//obj/").join(keys.select("verb", "phrase").unique(), "verb")
    objects = objects.with_columns(view=pl.format("1/{}/obj/", "phrase"), use="id", id=pl.struct("id", "phrase").hash())
    phrases = left.filter(order=WITH_PHRASE).select("view", use="id", has=True).unique()
    matched = first_match(objects, keys, ONTOLOGY).join(objects.select("id", "use", "view").unique(), "id")
    shares = (
        matched.join(phrases, ["use", "view"], "left").group_by("number").agg(pl.col("has").fill_null(False).mean())
    )
    return keys.join(shares.filter(pl.col("has") >= _WITH_IT), "number", "semi").drop("number", "phrase")


def _by_filler(rows: pl.DataFrame, usual: Usual) -> pl.DataFrame:
    """Words that their type does not account for make lexical sets. The tree is then cut for the others."""
    rows = rows.drop_nulls(["filler", "type_id"]).group_by(*_GROUP, "least", "type_id", "filler").len("count")
    rows = rows.with_columns(group=pl.struct(_GROUP).hash())
    sets = usual.lexis.sets(cut(rows, ONTOLOGY, usual.rates), usual.rates)
    others = rows.join(sets.select(*_GROUP, filler="words").explode("filler"), [*_GROUP, "filler"], "anti")
    types = cut(others, ONTOLOGY, usual.rates).select(*_GROUP, "node").filter(pl.col("node") != ROOT).unique()
    keys = sets.with_row_index().explode("words").group_by("index", "verb", maintain_order=True)
    return pl.concat(
        [
            keys.agg(
                keys=pl.format("{}'{}", "view", "words"), words=pl.format("{{{}}}", pl.col("words").str.join(", "))
            ).drop("index"),
            types.select("verb", keys=pl.concat_list(pl.format("{}{}", "view", "node"))),
        ],
        how="diagonal",
    )
