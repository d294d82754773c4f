"""Graded selectional preferences against people's ratings."""

import os
from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.stats import spearmanr

from lexdb.base import morphology
from lexdb.grammar.fillers import filler_of_word
from lexdb.readers import tables
from lexdb.semtyping.sources import Stored
from lexdb.store import bulk, queries


@dataclass(frozen=True)
class PreferenceScores:
    """Spearman's correlation of the ratings with three scores."""

    slot: str
    pairs: int
    unknown: int  # pairs whose noun the corpus lacks; they count as neither fitting nor not
    fit: float | None
    probability: float | None  # P(head | verb, slot), from the same model
    relative_frequency: float | None


def evaluate_preferences(lexicon: Stored, corpus: str, path: str | os.PathLike[str]) -> list[PreferenceScores]:
    """Score a table of verb, slot, head and rating."""
    columns = {"verb": tables.verb, "slot": tables.slot, "head": str.lower, "rating": tables.number}
    rows = pl.DataFrame(tables.read_table(path, columns), list(columns), orient="row")
    written = pl.Series([filler_of_word(head) for head in rows["head"]])
    lemmas = pl.Series([filler_of_word(morphology.lemmatise(head, "NOUN")) for head in rows["head"]])
    model = lexicon.model(rows["verb"], rows["slot"], pl.concat([written, lemmas]))
    heads = np.where((exact := model.find_heads(written)) >= 0, exact, model.find_heads(lemmas))
    slots = model.find_slots(rows["verb"], rows["slot"])[0]
    wanted = {
        "corpus": corpus,
        "verbs": rows["verb"].unique().to_list(),
        "slots": rows["slot"].unique().to_list(),
    }
    shares = bulk.fetch(lexicon.connection, queries.statement("lookup.head_shares"), wanted)
    rows = rows.with_columns(
        fit=np.nan_to_num(model.fit(slots, heads)),
        probability=np.nan_to_num(model.probability(slots, heads)),
        unknown=heads < 0,
    )
    rows = rows.join(shares, ["verb", "slot", "head"], "left", maintain_order="left").fill_null(0)

    def correlation(own: pl.DataFrame, score: str) -> float | None:
        varies = own[score].n_unique() > 1 and own["rating"].n_unique() > 1
        return float(spearmanr(own[score], own["rating"]).statistic) if varies else None

    return [
        PreferenceScores(
            str(slot),
            own.height,
            int(own["unknown"].sum()),
            *(correlation(own, s) for s in ("fit", "probability", "share")),
        )
        for (slot,), own in rows.group_by("slot", maintain_order=True)
    ]
