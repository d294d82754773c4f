"""Users' names for types, carried through a rebuild by the types' ids."""

import logging
from collections.abc import Mapping

import polars as pl

from lexdb.base.errors import printable
from lexdb.base.results import Row
from lexdb.model.ontology import ROOT
from lexdb.model.templates import render

log = logging.getLogger(__name__)


def named(tables: Mapping[str, pl.DataFrame], given: list[Row]) -> dict[str, pl.DataFrame]:
    """The tables with `name` and `pattern` filled in. `given` has the names so far: type_id, name, run and current."""
    labels = dict(tables["semantic_type"].select("type_id", "label").rows())
    # An id below the root's is only a place in one run.
    kept = {row["type_id"]: row["name"] for row in given if row["type_id"] >= ROOT and row["type_id"] in labels}
    for row in (row for row in given if row["current"] and row["type_id"] not in kept):
        log.warning(
            "The type that you named %s is not among the new ones; it remains in run %d.",
            printable(row["name"]),
            row["run"],
        )
    taken = {name.casefold() for name in kept.values()}
    names = {n: f"{label} ({n})" if label.casefold() in taken else label for n, label in labels.items()} | kept
    types = tables["semantic_type"].with_columns(
        name=pl.Series(names.values()), renamed=pl.col("type_id").is_in(list(kept))
    )
    patterns = pl.Series([render(template, names) for template in tables["pattern"]["template"]], dtype=pl.String)
    return {**tables, "semantic_type": types, "pattern": tables["pattern"].with_columns(pattern=patterns)}
