"""What is counted of each pattern's uses, and the tables that patterns are stored in."""

import polars as pl

from lexdb.induction.matrices import Tally
from lexdb.induction.samples import Sample
from lexdb.model.templates import template_of

_LEXICAL_SET = 8


class PatternCounts:
    """Everything goes by a pattern's `number`. `read` has the `row` in the sample of each use that is there."""

    def __init__(self, sample: Sample | None) -> None:
        self._sampled = (
            (sample.uses if sample else pl.DataFrame(schema={"id": pl.Int64})).select("id").with_row_index("row")
        )
        self._uses: list[pl.DataFrame] = []
        self.read: list[pl.DataFrame] = []
        self.slots, self.fillers = Tally(), Tally()

    def add(self, uses: pl.DataFrame, arguments: pl.DataFrame) -> None:
        clearest = pl.col("clutter", "id").sort_by("clutter", "id").first()
        self._uses.append(uses.group_by("number").agg(pl.col("passive", "negated").sum(), clearest, count=pl.len()))
        self.read.append(uses.select("id", "number").join(self._sampled, "id"))
        present = arguments.group_by("number", "slot", "id").agg(pl.col("adjunct").all())
        self.slots.add(present.group_by("number", "slot", "adjunct").len("count"))
        self.fillers.add(
            arguments.drop_nulls("filler").group_by("number", "slot", "adjunct", "type_id", "filler").len("count")
        )

    def counted(self, patterns: pl.DataFrame) -> pl.DataFrame:
        """Those that have uses, with `count`, `share`, `example_id`, and how many are `passive` and `negated`."""
        found = (
            pl.concat(self._uses)
            .group_by("number")
            .agg(
                pl.col("passive", "negated", "count").sum(),
                example_id=pl.col("id").sort_by("clutter", "id").first(),
            )
        )
        share = pl.col("count") / pl.col("count").sum().over("verb")
        return patterns.join(found, "number").with_columns(share=share).sort("number")


def lexical_sets(fillers: pl.DataFrame) -> pl.DataFrame:
    fillers = fillers.group_by("number", "slot", "type_id", "filler").agg(pl.col("count").sum())
    return (
        fillers.sort(-pl.col("count").cast(pl.Int64), "filler")
        .group_by("number", "slot", "type_id")
        .agg(pl.col("count").sum(), heads=pl.col("filler").head(_LEXICAL_SET))
    )


def pattern_tables(patterns: pl.DataFrame, slots: pl.DataFrame) -> dict[str, pl.DataFrame]:
    by_pattern = slots.select("number", "slot", "type_id", "optional").rows_by_key("number")
    templates = [
        template_of(verb, keys[0], by_pattern.get(number, []), words, note)
        for number, verb, keys, words, note in patterns.select("number", "verb", "keys", "words", "note").rows()
    ]
    patterns = patterns.with_columns(template=pl.Series(templates, dtype=pl.String))
    return {"pattern": patterns.drop("words", "note", "passive", "negated"), "pattern_slot": slots}
