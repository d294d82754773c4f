"""Make the bundled lexicon from ingested corpora.

    python scripts/bundled_lexicon.py lexdb/model/data/english.lexdb general finance

Only aggregate counts go in. Names are replaced by their classes, and rare words and rare pairs are
left out before anything is estimated, so that the model is whole for the words that remain.
"""

import sys
from pathlib import Path

import polars as pl

from lexdb.induction import patterns, type_names
from lexdb.induction.evidence import evidence_of
from lexdb.induction.nouns import noun_vectors
from lexdb.induction.soft_types import soft_types
from lexdb.model.archive import write_archive
from lexdb.model.preferences import Model
from lexdb.store.database import open_lexicon

SOURCES = (
    "Counted from 20.7M tokens of Project Gutenberg novels, English Wikipedia, US, BBC, ABC, Guardian and Reuters "
    "news, IMDb reviews (Maas et al. 2011) and the Open American National Corpus, and from 4.2M tokens of "
    "Reuters-21578 and Reuter_50_50, all parsed by spaCy's en_core_web_md 3.8."
)
LEAST_HEAD, LEAST_VERB, LEAST_SLOT, LEAST_SEEN = 30, 30, 30, 2
TYPES = 100
MOST_SEEN = 100  # heads listed for a slot; the rest are left to the model's other terms


def main(path: Path, corpora: list[str]) -> None:
    parts: dict[str, list[pl.DataFrame]] = {"uses": [], "arguments": [], "pairs": [], "noun_contexts": []}
    with open_lexicon(None) as connection:
        for name in corpora:
            with evidence_of(connection, name) as evidence:
                for part, frames in parts.items():
                    frames.append(getattr(evidence, part))
        uses, arguments, pairs, contexts = (pl.concat(frames) for frames in parts.values())
        count = pl.col("count")
        uses = uses.filter(pl.len().over("verb") >= LEAST_VERB, pl.col("verb").str.contains("^[a-z_-]+$"))
        pairs = pairs.join(uses, "verb", "semi").group_by("verb", "slot", "filler").agg(count.sum())
        pairs = pairs.filter(count.sum().over("filler") >= LEAST_HEAD, pl.col("filler").str.contains("^<?[a-z-]+>?$"))
        pairs = pairs.filter(count.sum().over("verb", "slot") >= LEAST_SLOT)
        contexts = contexts.group_by("word", "relation", "context").agg(count.sum())

        tables = soft_types(pairs, noun_vectors(pairs, contexts, 0), 0, TYPES)
        tables |= patterns.soft_patterns(Model(tables), uses, arguments.join(uses, "id", "semi"))
        tables = type_names.named(connection, None, tables)
    tables["verb_slot"] = small_slots(tables["verb_slot"], pairs)
    tables["pattern"] = tables["pattern"].with_columns(pl.col("use_ids").list.head(0))
    tables["pattern_slot"] = tables["pattern_slot"].with_columns(pl.col("heads").list.head(0))
    tables["filler"] = tables["filler"].cast({"weights": pl.List(pl.Float32)})
    run = {"method": "soft", "seed": 0, "parameters": {"classes": TYPES}, "summary": {"types": TYPES}}
    write_archive(path, {"sources": SOURCES, "runs": {"slots": run}}, tables, level=19)


def small_slots(slots: pl.DataFrame, pairs: pl.DataFrame) -> pl.DataFrame:
    """Drop the least of each slot's own heads, giving their probability to its types, and round the rest."""
    counts = pairs.group_by("verb", "slot").agg(pl.col("count").sum(), recurring=(pl.col("count") >= LEAST_SEEN).sum())
    kept = pl.col("recurring").fill_null(MOST_SEEN).clip(0, MOST_SEEN)
    rounded = pl.element().round_sig_figs(2).cast(pl.Float32)
    seen = pl.col("seen").list.head(kept).list.eval(rounded)
    weights = pl.col("weights").list.eval(rounded)
    return slots.join(counts, ["verb", "slot"], "left", maintain_order="left").select(
        "verb",
        "slot",
        "boosted",
        "type_ids",
        "vector",
        pl.col("count").fill_null(0),
        pl.col("heads").list.head(kept),
        pl.col("scale").cast(pl.Float32),
        seen=seen,
        weights=weights,
        type_mass=((pl.col("type_mass") + pl.col("seen").list.sum() - seen.list.sum()) / weights.list.sum()).cast(
            pl.Float32
        ),
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
