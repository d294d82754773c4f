"""The names of a new run's types, and the wording of its patterns, before any edit."""

from collections.abc import Mapping

import polars as pl

from lexdb.model.templates import render


def named(tables: Mapping[str, pl.DataFrame]) -> dict[str, pl.DataFrame]:
    """The tables with `name` and `pattern` filled in."""
    types = tables["semantic_type"].with_columns(name="label", renamed=False)
    names = dict(types.select("type_id", "name").rows())
    patterns = pl.Series([render(template, names) for template in tables["pattern"]["template"]], dtype=pl.String)
    return {**tables, "semantic_type": types, "pattern": tables["pattern"].with_columns(pattern=patterns)}
