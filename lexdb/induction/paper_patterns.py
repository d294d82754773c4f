"""Liakata & Pulman's one pattern a verb: the type of each of its three slots. The third shows its commonest kind."""

import numpy as np
import polars as pl

from lexdb.induction.pattern_counts import PatternCounts, lexical_sets, pattern_tables
from lexdb.model.matching import CATCH_ALL
from lexdb.model.preferences import ANY_SLOT, Model

_NOTHING = pl.lit(None, pl.String)


class PaperPatterns:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._expected = model.tree.ids[model.likeliest(model.slot_types(np.arange(model.slots.height)))]

    def chosen(self, seen: pl.DataFrame) -> pl.DataFrame:
        verbs = seen.select("verb").unique().sort("verb")
        return verbs.with_columns(keys=pl.lit([CATCH_ALL]), idiom=False, words=_NOTHING, note=_NOTHING)

    def described(self, patterns: pl.DataFrame, counts: PatternCounts) -> dict[str, pl.DataFrame]:
        verbs = patterns.select("number", "verb")
        rows = counts.fillers.total().filter(~pl.col("adjunct")).join(verbs, "number")
        places, known = self._model.find_slots(rows["verb"], rows["slot"])
        third = ~pl.col("slot").is_in(["subj", "obj"])
        slots = (
            lexical_sets(rows.with_columns(type_id=self._expected[places]).filter(pl.Series(known)))
            .sort("number", -pl.col("count").cast(pl.Int64), "slot")
            .with_columns(pooled=pl.when(third).then(pl.lit(ANY_SLOT)).otherwise("slot"), optional=third)
            .unique(["number", "pooled"], keep="first", maintain_order=True)
            .join(verbs, "number", maintain_order="left")
        )
        return pattern_tables(counts.counted(patterns), slots.drop("pooled"))
