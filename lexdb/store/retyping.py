"""Carries edits to the stored uses. A use that they change keeps its pattern and types as built beside the new ones.

`retyped` counts, as built, the arguments that are listed terms or whose types were displaced by a merge. From it the
replay recounts types and slots, also in a lexicon that has no uses.
"""

from dataclasses import dataclass
from typing import Self

import polars as pl

from lexdb.grammar.fillers import filler
from lexdb.model.edited_types import Types, path_in
from lexdb.model.listed import find_terms, possible
from lexdb.store import bulk, queries, runs
from lexdb.store.connection import Connection
from lexdb.store.uses import arguments_of


@dataclass(frozen=True)
class Difference:
    """Between the types that a run shows and those that it is to show, so that an edit costs only what it changes."""

    terms: list[str]  # listed or dropped, or whose type or its path differs
    moved: list[int]  # types as built, whose heir or its path differs
    reworded: list[int]  # these, their heirs, and the types whose names differ
    touched: list[int]  # the types that those terms and moved types have, before or after

    @classmethod
    def of(cls, connection: Connection, run: int, types: Types) -> Self:
        shown = runs.read(connection, run, "semantic_type", columns=["type_id", "parent", "name"])
        parents, heirs = dict(shown.drop("name").rows()), dict(runs.read(connection, run, "merged_type").rows())
        sides = (runs.read(connection, run, "listed_term"), parents), (types.listed(), types.parents)
        old, new = (
            {(row["term"], row["cased"], tuple(path_in(above, row["type_id"]))) for row in listed.to_dicts()}
            for listed, above in sides
        )
        moved = [n for n in types.built_parents if path_in(parents, heirs.get(n, n)) != types.path(n)]
        ends = {end for n in moved for end in (heirs.get(n, n), types.now(n))}
        renamed = {n for n, _ in set(shown.drop("parent").rows()) ^ types.names().items()}
        terms = old ^ new
        return cls(
            [term for term, _, _ in terms],
            moved,
            [*moved, *ends, *renamed],
            [*ends, *{path[0] for _, _, path in terms}],
        )


def retype(connection: Connection, corpus_id: int, run: int, types: Types, difference: Difference) -> pl.DataFrame:
    """Give the stored arguments their types, and bring `retyped` up to date. Returns its rows that differ, old and new.

    It stands as it is where the run's uses cannot be read: in an imported lexicon, or after a reanalysis.
    """
    known, heads = runs.read(connection, run, "retyped"), []
    readable = queries.run(connection, "edits.has_uses", run=run)[0]["has_uses"]
    if difference.terms:
        found = bulk.fetch_millions(connection, queries.statement("edits.heads"), {"corpus": corpus_id})["head"]
        heads = found.filter(possible(found, pl.Series(difference.terms))).to_list()
    concerned = pl.col("head").is_in(heads) | pl.col("type_id").is_in(difference.moved)
    if not readable or not (heads or difference.moved):
        return known.filter(concerned)
    wanted = {"corpus": corpus_id, "run": run, "heads": heads, "types": difference.moved}
    listed, displaced = types.listed(), types.displaced()
    uses = bulk.fetch_millions(
        connection, queries.statement("edits.uses_concerned"), wanted | {"texts": len(listed) > 0}
    )
    built = uses["type_ids"].str.split(",").explode().cast(pl.Int32) if uses.height else pl.Series(dtype=pl.Int32)
    rows = arguments_of(uses.drop("type_ids")).with_columns(type_id=built)
    rows = rows.with_columns(find_terms(rows.cast({"phrase_start": pl.Int32, "phrase_end": pl.Int32}), listed))
    own = pl.col("term").replace_strict(listed["term"], listed["type_id"], default=None, return_dtype=pl.Int32)
    now = pl.coalesce(own, pl.col("type_id").replace({n: types.now(n) for n in displaced}))
    changed = rows.with_columns(now=now.cast(pl.String)).group_by("use_id", "shown").agg(pl.col("now").str.join(","))
    changed = changed.filter(pl.col("now") != pl.col("shown")).sort("use_id")
    lists = {"uses": ",".join(changed["use_id"].cast(pl.String)), "types": ";".join(changed["now"])}
    queries.run(connection, "edits.retype", run=run, **lists)

    rows = rows.filter(concerned, pl.col("term").is_not_null() | pl.col("type_id").is_in(displaced))
    counted = rows.group_by("verb", "number", "slot", "head", "term", filler(), "type_id").len("count")
    counted = counted.select(known.columns).cast(known.schema)
    queries.run(connection, "edits.forget_retyped", **wanted)
    bulk.copy_into(connection, "retyped", counted, run_id=run)
    return pl.concat([known.filter(concerned), counted])


def recount_heads(connection: Connection, run: int, difference: Difference, differing: pl.DataFrame) -> None:
    """Once the run's `listed_term` and `merged_type` are written."""
    if difference.moved or differing.height:
        verbs, built = differing["verb"].unique().to_list(), differing["type_id"].unique().to_list()
        types = {"moved": difference.moved, "built": built, "touched": difference.touched}
        queries.run(connection, "edits.recount_heads", run=run, verbs=verbs, **types)


def regroup(connection: Connection, run: int, numbers: dict[int, int], among: list[int]) -> None:
    """Put the uses of the patterns `among`, as built, in the patterns that absorbed them, or back in their own.

    A pinned use then counts as the clearest of its pattern.
    """
    queries.run(connection, "edits.renumber", run=run, among=among, built=list(numbers), now=list(numbers.values()))
    queries.run(connection, "edits.put_pinned_first", run=run, among=among)
