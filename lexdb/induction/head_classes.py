"""Selectional preference classes of argument heads (Sun & Korhonen 2009, section 2.2)."""

import polars as pl

from lexdb.clustering.divergence import skew_kernel
from lexdb.clustering.kmeans import by_size
from lexdb.clustering.spectral import mncut
from lexdb.grammar.fillers import PROPOSITION
from lexdb.induction.evidence import TooLittleError
from lexdb.induction.matrices import to_matrix
from lexdb.store.runs import Result

HEADS, CLASSES = 500, 30
RELATION = pl.col("slot").str.replace("^pp:.*", "iobj")  # the paper has one relation for all prepositions
_PAPER_FREQUENCY, _PAPER_VERBS = 20, 3
_ARGUMENTS_FOR_THE_PAPERS_THRESHOLDS = 100_000


def cluster_heads(
    pairs: pl.DataFrame,
    seed: int,
    heads: int = HEADS,
    classes: int | None = None,
    head_frequency: int | None = None,
    head_verbs: int | None = None,
) -> Result:
    """Cluster the commonest `heads` of those seen over `head_frequency` times, with over `head_verbs` verbs."""
    pairs = pairs.filter(pl.col("filler") != PROPOSITION, pl.col("slot") != "recipient")
    scale = min(1, int(pairs["count"].sum()) / _ARGUMENTS_FOR_THE_PAPERS_THRESHOLDS)
    frequency = max(1, int(_PAPER_FREQUENCY * scale)) if head_frequency is None else head_frequency
    verbs = int(_PAPER_VERBS * scale**0.25) if head_verbs is None else head_verbs
    chosen = (
        pairs.group_by("filler")
        .agg(pl.col("count").sum(), verbs=pl.col("verb").n_unique())
        .filter(pl.col("count") > frequency, pl.col("verbs") > verbs)
        .sort("count", "filler", descending=[True, False])
        .head(heads)
    )
    classes = classes or min(CLASSES, chosen.height // 5)
    if not 2 <= classes <= chosen.height:
        raise TooLittleError(
            f"Only {chosen.height} argument heads recur, which is too little to cluster "
            f"into {max(classes, 2)} classes. Ingest more text."
        )
    counts = pairs.group_by(word="filler", feature=pl.col("verb") + " " + RELATION).agg(pl.col("count").sum())
    labels = by_size(
        mncut(skew_kernel(to_matrix(counts, chosen["filler"]).matrix), classes, seed),
        chosen["count"].to_numpy(),
    )
    rows = chosen.select(head="filler", class_id=pl.Series(labels + 1))
    return Result(
        "heads",
        "mncut",
        seed,
        {"sp_class": rows.with_columns(label=pl.col("head").head(3).str.join(", ").over("class_id"))},
        {"heads": heads, "classes": classes, "frequency": frequency, "verbs": verbs},
        {"heads": chosen.height, "classes": rows["class_id"].n_unique()},
    )
