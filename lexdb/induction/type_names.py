"""Users' names for types, carried through a rebuild."""

import logging
from collections.abc import Mapping

import numpy as np
import polars as pl

from lexdb.base.errors import printable
from lexdb.model.templates import render
from lexdb.store import runs
from lexdb.store.connection import Connection

_SAME = 0.7  # the least overlap of their words at which two types are one

log = logging.getLogger(__name__)


def named(
    connection: Connection, previous_run: int | None, tables: Mapping[str, pl.DataFrame]
) -> dict[str, pl.DataFrame]:
    """The tables with `name` and `pattern` filled in. A user's name goes only to the type that it was given to."""
    names = tables["semantic_type"]["label"].to_list()
    given = _inherited(connection, previous_run, tables["filler"], len(names)) if previous_run else {}
    taken = {name.casefold() for name in given.values()}
    labels = [
        f"{name} ({n + 1})" if name.casefold() in taken and n not in given else name for n, name in enumerate(names)
    ]
    names = [given.get(n, label) for n, label in enumerate(labels)]
    patterns = [render(template, names) for template in tables["pattern"]["template"]]
    return {
        **tables,
        "semantic_type": tables["semantic_type"].with_columns(
            name=pl.Series(names),
            label=pl.Series(labels),
            renamed=pl.Series([n in given for n in range(len(names))]),
        ),
        "pattern": tables["pattern"].with_columns(pattern=pl.Series(patterns, dtype=pl.String)),
    }


def _inherited(connection: Connection, run: int, fillers: pl.DataFrame, types: int) -> dict[int, str]:
    from scipy.optimize import linear_sum_assignment

    renamed = dict(runs.read(connection, run, "semantic_type").filter("renamed").select("type_id", "name").rows())
    if not renamed:
        return {}
    old, new = (
        table.select("head", "type_ids", "weights").explode("type_ids", "weights")
        for table in (runs.read(connection, run, "filler", columns=["head", "type_ids", "weights"]), fillers)
    )
    shared = old.filter(pl.col("type_ids").is_in(list(renamed))).join(new, "head")
    overlap = np.zeros((max(renamed) + 1, types + 1))
    places = shared["type_ids"].to_numpy(), shared["type_ids_right"].to_numpy()
    np.add.at(overlap, places, np.sqrt((shared["weights"] * shared["weights_right"]).to_numpy()))
    pairs = zip(*linear_sum_assignment(overlap, maximize=True), strict=True)
    given = {int(after) - 1: renamed[before] for before, after in pairs if overlap[before, after] > _SAME}
    for name in set(renamed.values()) - set(given.values()):
        log.warning("No new type is like the one that you named %s; it remains in run %d.", printable(name), run)
    return given
