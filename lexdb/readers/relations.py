"""The slots of a grammatical relation, as RASP and C&C both write them.

Slots follow from the relation's name, never from what a field looks like:
`(xcomp to want go)` is subtype, head, dependent, while `(ncsubj filed issues obj)` is head,
dependent, initial relation.
"""

import polars as pl

from lexdb.base.coded import coded
from lexdb.readers.batch import faults_where

_SUBTYPE_FIRST = ["ncmod", "xmod", "cmod", "xcomp", "ccomp", "ta", "arg_mod", "arg"]
_INITIAL_LAST = ["ncsubj", "xsubj", "csubj"]
_PAIRS = ["dobj", "obj2", "iobj", "obj", "comp", "pcomp", "pmod", "det", "aux", "conj"]
_HEAD_ONLY = ["passive", "quote"]
RELATIONS = _SUBTYPE_FIRST + _INITIAL_LAST + _PAIRS + _HEAD_ONLY


def slots(rows: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Name the `fields` of each row `label`, `head`, `dep` and `subtype`; return them and their faults.

    Rows where `pair` is true are plain (label head dependent) triples, as Stanford labels are.
    """
    label, size = pl.col("label"), pl.col("fields").list.len() - 1
    first, second, third = (pl.col("fields").list.get(n, null_on_oob=True) for n in (1, 2, 3))
    rows = rows.with_columns(label=pl.col("fields").list.first())
    codes, labels = coded(rows["label"])
    kinds = {"shifted": _SUBTYPE_FIRST, "initial": _INITIAL_LAST, "single": _HEAD_ONLY, "known": RELATIONS}
    rows = rows.with_columns(labels.is_in(listed).gather(codes).alias(name) for name, listed in kinds.items())
    shifted = pl.col("shifted") & ~pl.col("pair")
    fewest = pl.when(shifted).then(3).when("single").then(1).otherwise(2)
    most = pl.when(shifted | pl.col("initial") | (third == "_")).then(3).otherwise(fewest)
    rows = rows.with_columns(
        head=pl.when(shifted).then(second).otherwise(first),
        dep=pl.when(shifted).then(third).otherwise(second),
        subtype=pl.when(shifted).then(first).otherwise(third),
        sound=size.is_between(fewest, most),
        known=pl.col("known") | pl.col("pair"),
    )
    faults = pl.concat(
        [
            faults_where(rows, ~pl.col("known"), pl.format("'{}' is no grammatical relation", label)),
            faults_where(rows, ~pl.col("sound"), pl.format("{} takes {} slots, not {}", label, most, size)),
        ]
    )
    subtype = pl.when(pl.col("subtype") != "_").then("subtype")
    return rows.drop("fields").filter("sound", "known").with_columns(subtype), faults
