"""The bundled lexicon, made by scripts/bundled_lexicon.py."""

from functools import cache

import numpy as np
import polars as pl

from lexdb.model.archive import read_archive
from lexdb.model.ontology import DATA, ONTOLOGY
from lexdb.model.preferences import ANY_VERB, Model


@cache
def bundled() -> dict[str, pl.DataFrame]:
    with (DATA / "english.lexdb").open("rb") as file:
        return read_archive(file)[1]


def part_of(tables: dict[str, pl.DataFrame], verbs: pl.Series, heads: pl.Series) -> Model:
    """The model with only the rows of some verbs, and of some fillers and terms."""
    own, wanted = pl.col("verb").is_in([*verbs.unique(), ANY_VERB]), heads.drop_nulls().implode()
    kept = {
        "verb_slot": own,
        "pattern": own,
        "filler": pl.col("head").is_in(wanted),
        "term": pl.col("term").is_in(wanted),
    }
    return Model(tables | {name: tables[name].filter(rows) for name, rows in kept.items()})


def bundled_slot_types(verbs: pl.Series, slots: pl.Series) -> np.ndarray:
    """P(node of the ontology | verb, slot) in general English; zeros for a slot that the bundled lexicon lacks."""
    if verbs.is_empty():
        return np.zeros((0, len(ONTOLOGY)), np.float32)
    model = part_of(bundled(), verbs, verbs.clear())
    found, known = model.find_slots(verbs, slots)
    return model.to_ontology(model.slot_types(found)) * known[:, None]
