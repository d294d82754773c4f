"""Carries edits to the stored uses. A use that they change keeps its pattern and types as built beside the new ones."""

import polars as pl

from lexdb.grammar.fillers import filler
from lexdb.model.edited_types import Types
from lexdb.model.listed import find_terms, possible
from lexdb.store import bulk, queries
from lexdb.store.connection import Connection
from lexdb.store.uses import arguments_of


def retype(connection: Connection, corpus_id: int, run: int, types: Types) -> pl.DataFrame:
    """Give the stored arguments their types. Returns the rows of `retyped`, which count those that edits bear on."""
    listed, displaced, heads = types.listed(), types.displaced(), []
    if listed.height:
        known = bulk.fetch_millions(connection, queries.statement("edits.heads"), {"corpus": corpus_id})["head"]
        heads = known.filter(possible(known, listed["term"])).to_list()
    wanted = {"corpus": corpus_id, "run": run, "heads": heads, "types": displaced}
    uses = bulk.fetch_millions(connection, queries.statement("edits.uses_concerned"), wanted)
    built = uses["type_ids"].str.split(",").explode().cast(pl.Int32) if uses.height else pl.Series(dtype=pl.Int32)
    rows = arguments_of(uses.drop("type_ids")).with_columns(type_id=built)
    rows = rows.cast({"phrase_start": pl.Int32, "phrase_end": pl.Int32})
    rows = rows.with_columns(find_terms(rows, listed))
    merged = pl.col("type_id").replace({n: types.now(n) for n in displaced})
    own = pl.col("term").replace_strict(listed["term"], listed["type_id"], default=None, return_dtype=pl.Int32)
    changed = (
        rows.with_columns(now=pl.coalesce(own, merged))
        .filter((pl.col("now") != pl.col("type_id")).any().over("use_id"))
        .group_by("use_id")
        .agg(pl.col("now").cast(pl.String).str.join(","))
    )
    lists = {"uses": ",".join(changed["use_id"].cast(pl.String)), "types": ";".join(changed["now"])}
    queries.run(connection, "edits.retype", run=run, **lists)
    concerned = rows.filter(pl.col("term").is_not_null() | pl.col("type_id").is_in(displaced))
    return concerned.group_by("verb", "number", "slot", "head", "term", filler(), "type_id").len("count")


def regroup(connection: Connection, run: int, numbers: dict[int, int], among: list[int]) -> None:
    """Put the uses of the patterns `among`, as built, in the patterns that absorbed them, or back in their own.

    A pinned use then counts as the clearest of its pattern.
    """
    queries.run(connection, "edits.renumber", run=run, among=among, built=list(numbers), now=list(numbers.values()))
    queries.run(connection, "edits.put_pinned_first", run=run, among=among)
