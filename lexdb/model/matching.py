"""Which pattern a verb use belongs to. Building patterns and typing new text both decide it here.

A pattern's key is the use's shape and the type of its most telling argument: the object, failing
that a selected preposition's noun, failing that the subject. Each use offers keys from the most
specific to the least, and takes the first that its verb has.
"""

import polars as pl

from lexdb.grammar.inventory import frames

CATCH_ALL = ""
# How a pattern writes each complement that has no type.
_COMPLEMENTS = {
    "S": "that-CLAUSE", "THAT": "that-CLAUSE", "SUBJUNCTIVE": "that-CLAUSE", "AS-IF": "as-if-CLAUSE",
    "WH": "wh-CLAUSE", "WHAT": "wh-CLAUSE", "HOW": "wh-CLAUSE", "WH-TO": "wh-CLAUSE", "WHAT-TO": "wh-CLAUSE",
    "HOW-TO": "wh-CLAUSE", "TO": "to-INFINITIVE", "FOR-TO": "to-INFINITIVE", "BARE": "INFINITIVE", "ING": "V-ING",
    "POSSING": "V-ING", "VEN": "PARTICIPLE", "ADJ": "ADJECTIVE", "PRED": "NOUN",
}  # fmt: skip


def offered_keys(uses: pl.DataFrame, arguments: pl.DataFrame) -> pl.DataFrame:
    """`id`, `verb`, `key` and `rank`, from uses (id, verb, scf) and arguments (id, slot, adjunct, type_id).

    A key reads "OBJECTS/COMPLEMENT/SLOT/TYPE". `type_id` is null where the head says nothing of it.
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
    ).with_columns(shape=pl.format("{}/{}/", "objects", "complement"))
    slot, plain = pl.col("slot"), pl.col("complement") == ""
    telling = arguments.filter(~pl.col("adjunct")).select("id", "slot", "type_id").join(shapes, "id")
    telling = telling.filter(
        plain
        & pl.when(pl.col("objects") > 0).then(slot == "obj").otherwise((slot == "subj") | slot.str.starts_with("pp:"))
    )
    rank = pl.when(slot == "subj").then(2).otherwise(0).cast(pl.Int8)
    offers = [
        telling.select("id", "verb", key=pl.format("{}{}/{}", "shape", slot, "type_id"), rank=rank).drop_nulls(),
        telling.filter(slot.str.starts_with("pp:")).select(
            "id", "verb", key=pl.format("{}{}/", "shape", slot), rank=rank + 1
        ),
        shapes.select("id", "verb", key=pl.col("shape") + "/", rank=pl.lit(3, pl.Int8)),
        shapes.select("id", "verb", key=pl.lit(CATCH_ALL), rank=pl.lit(4, pl.Int8)),
    ]
    return pl.concat(offers)


def first_match(offers: pl.DataFrame, patterns: pl.DataFrame) -> pl.DataFrame:
    """`id` and `number` for each use, given patterns (verb, keys, number). Ties go to the lower number."""
    found = offers.join(patterns.select("verb", "number", key="keys").explode("key"), ["verb", "key"])
    best = (pl.col("rank").cast(pl.Int64) * 2**32 + pl.col("number")).min() % 2**32
    return found.group_by("id").agg(number=best.cast(pl.Int32))
