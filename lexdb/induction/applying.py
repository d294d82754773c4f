"""Gives every stored use its types and its pattern, a batch at a time. All counts are exact."""

from collections.abc import Iterator
from itertools import groupby
from typing import Protocol

import polars as pl

from lexdb.base.spool import Spool
from lexdb.induction import stored_types
from lexdb.induction.evidence import Batch, Evidence
from lexdb.induction.matrices import Tally
from lexdb.induction.pattern_counts import PatternCounts
from lexdb.induction.samples import Sample
from lexdb.model.matching import first_match, views
from lexdb.model.preferences import Model


class Method(Protocol):
    def chosen(self, seen: pl.DataFrame) -> pl.DataFrame:
        """The `verb`, `keys` and `words` of some verbs' patterns, from the `views` of their uses."""

    def described(self, patterns: pl.DataFrame, counts: PatternCounts) -> dict[str, pl.DataFrame]:
        """The tables of those patterns."""


def applied(
    model: Model, evidence: Evidence, sample: Sample | None, method: Method
) -> tuple[dict[str, pl.DataFrame], dict[str, Spool]]:
    """All the tables of a run: those in memory, and those on disk."""
    typist, members, found, numbered = stored_types.Typist(model, sample), Tally(), [], 0
    typed, by_head = Spool(), Spool()
    for group in _groups(evidence.batches("Typing the stored arguments, and finding patterns")):
        counts, heads = PatternCounts(sample), Tally()
        for batch in group:
            arguments = typist.typed(batch.arguments)
            # Only a head says what type a slot takes; a pronoun's type came from the slot.
            telling = arguments.join(batch.uses.select("id", "verb_start"), "id").with_columns(
                fronted=pl.col("start") < pl.col("verb_start"),
                type_id=pl.when(pl.col("filler").is_not_null()).then("type_id"),
            )
            seen = views(batch.uses, telling)
            if batch.opens:
                patterns = method.chosen(seen).with_row_index("number", numbered + 1).cast({"number": pl.Int32})
                numbered += patterns.height
            uses = batch.uses.join(first_match(seen, patterns, model.tree), "id")
            counts.add(uses, telling.join(uses.select("id", "number"), "id"))
            heads.add(arguments.group_by("verb", "slot", "type_id", "head").len("count"))
            members.add(stored_types.members(arguments))
            uses = uses.join(arguments.group_by("id").agg(type_ids="type_id"), "id", "left").sort(
                "number", "clutter", "id"
            )
            typed.add(uses.select("number", "clutter", pl.col("type_ids").fill_null([]), use_id="id"))
        found.append(method.described(patterns, counts))
        by_type = heads.total().sort(pl.all()).group_by("verb", "slot", "type_id", maintain_order=True)
        by_head.add(by_type.agg(total=pl.col("count").sum(), heads="head", counts="count"))
    tables = {name: pl.concat((own[name] for own in found), how="vertical_relaxed") for name in found[0]}
    types = stored_types.counted(model.tables["semantic_type"], members.total())
    return {**model.tables, **tables, "semantic_type": types}, {"typed_use": typed, "typed_head": by_head}


def _groups(batches: Iterator[Batch]) -> Iterator[Iterator[Batch]]:
    opened = 0

    def number(batch: Batch) -> int:
        nonlocal opened
        opened += batch.opens
        return opened

    return (group for _, group in groupby(batches, number))
