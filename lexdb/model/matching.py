"""Which pattern a verb use belongs to. Building patterns and typing new text both decide it here.

A use can be seen in several ways, each a *view*: as an idiom; as a quotation; by its object with a preposition; by
its object or its preposition's noun; by its subject; by its bare shape. A view reads "OBJECTS/COMPLEMENT/SLOT/", and a
pattern's key adds a type's number, or a word after an apostrophe, or nothing. A use takes the first view for which its
verb has a key: that of the word in the slot, else of the lowest type above the word's, else the bare one.
A bare preposition waits until the object alone has been tried.
"""

import polars as pl

from lexdb.grammar.fillers import PROPOSITION
from lexdb.grammar.inventory import frames
from lexdb.model.ontology import Tree

CATCH_ALL, FIXED, QUOTATION = "", "=", "QUOTATION"
IDIOM, QUOTED, WITH_PHRASE, TELLING, SUBJECT, SHAPE, REST = range(7)
# How a pattern writes each complement that has no type.
_COMPLEMENTS = {
    "S": "that-CLAUSE", "THAT": "that-CLAUSE", "SUBJUNCTIVE": "that-CLAUSE", "AS-IF": "as-if-CLAUSE",
    "WH": "wh-CLAUSE", "WHAT": "wh-CLAUSE", "HOW": "wh-CLAUSE", "WH-TO": "wh-CLAUSE", "WHAT-TO": "wh-CLAUSE",
    "HOW-TO": "wh-CLAUSE", "TO": "to-INFINITIVE", "FOR-TO": "to-INFINITIVE", "BARE": "INFINITIVE", "ING": "V-ING",
    "POSSING": "V-ING", "VEN": "PARTICIPLE", "ADJ": "ADJECTIVE", "PRED": "NOUN",
}  # fmt: skip


def views(uses: pl.DataFrame, arguments: pl.DataFrame) -> pl.DataFrame:
    """`id`, `verb`, `order`, `view`, and the `filler` and `type_id` in its slot.

    Uses have id, verb and scf. Arguments have id, slot, adjunct, filler, type_id, and whether they are `fronted`.
    """
    complements, objects = {}, {}
    for scf, frame in frames().items():
        parts = frame.complements.split()
        complements[scf], objects[scf] = _COMPLEMENTS.get(parts[-1] if parts else "", ""), parts.count("NP")
    shapes = uses.select(
        "id",
        "verb",
        objects=pl.col("scf").replace_strict(objects, return_dtype=pl.Int8),
        complement=pl.col("scf").replace_strict(complements, return_dtype=pl.String),
    )
    rows = arguments.select("id", "slot", "adjunct", "filler", "fronted", pl.col("type_id").cast(pl.Int64))
    rows, slot, count = rows.join(shapes, "id"), pl.col("slot"), pl.col("objects")
    plain, phrase = rows.filter(~pl.col("adjunct"), complement=""), slot.str.starts_with("pp:")
    prepositions = plain.filter(phrase, objects=1).select("id", preposition="slot")
    telling, filled = pl.format("{}//{}/", count, slot), pl.col("filler", "type_id")

    def seen(found: pl.DataFrame, order: int, view: pl.Expr, *more: pl.Expr) -> pl.DataFrame:
        return found.select("id", "verb", *more, order=pl.lit(order, pl.Int8), view=view)

    found = [
        seen(rows.filter(phrase | (slot == "obj")), IDIOM, pl.format(FIXED + "//{}/", slot), filled),
        seen(
            rows.filter("fronted", filler=PROPOSITION, complement="that-CLAUSE"),
            QUOTED,
            pl.format(f"{{}}/{QUOTATION}//", count),
        ),
        seen(
            plain.filter(slot="obj").join(prepositions, "id"),
            WITH_PHRASE,
            pl.format("1/{}/obj/", "preposition"),
            filled,
        ),
        seen(plain.filter(pl.when(count > 0).then(slot == "obj").otherwise(phrase)), TELLING, telling, filled),
        seen(plain.filter(slot="subj", objects=0), SUBJECT, telling, filled),
        seen(shapes, SHAPE, pl.format("{}/{}//", count, "complement")),
        seen(shapes, REST, pl.lit(CATCH_ALL)),
    ]
    return pl.concat(found, how="diagonal")


def first_match(seen: pl.DataFrame, patterns: pl.DataFrame, tree: Tree) -> pl.DataFrame:
    """`id` and `number` for each use, from its `views` and patterns (verb, keys, number). Lower numbers win ties."""
    keys = patterns.select("verb", "number", key="keys").explode("key")
    parts = pl.col("key").str.extract_groups(r"^(?<view>(?:[^/]*/){3})?(?:'(?<filler>.*)|(?<above>\d+))?$")
    keys = keys.with_columns(parts).unnest("key").with_columns(pl.col("view").fill_null(CATCH_ALL))
    lower, upper = tree.under.nonzero()
    paths = pl.DataFrame({"type_id": tree.ids[lower], "above": tree.ids[upper], "rank": 50 - tree.depths[upper]})
    by_type = keys.drop("filler").join(paths.cast({"type_id": pl.Int64, "above": pl.String}), "above")
    bare = keys.filter(pl.col("filler").is_null(), pl.col("above").is_null())
    rank = (pl.col("order").cast(pl.Int64) * 100 + pl.col("rank")) * 2**32 + pl.col("number")
    found = [
        seen.join(keys, ["verb", "view", "filler"]).with_columns(rank=0),
        seen.join(by_type, ["verb", "view", "type_id"]),
        seen.join(bare, ["verb", "view"]).with_columns(rank=99 + 99 * (pl.col("order") == WITH_PHRASE)),
    ]
    ranked = pl.concat(part.select("id", rank=rank) for part in found)
    return ranked.group_by("id").agg(number=(pl.col("rank").min() % 2**32).cast(pl.Int32))
