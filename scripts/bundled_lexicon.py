"""Make the bundled lexicon from an ingested corpus.

    python -m scripts.bundled_lexicon CORPUS lexdb/model/data/english.lexdb

Only aggregate figures go in. Names count as their classes, and rare words, rare slots and the corpus's own subtypes are
left out before anything is estimated, so that the model is whole for the words that remain.
"""

import sys
from dataclasses import replace
from pathlib import Path

import polars as pl

from lexdb.induction import type_names
from lexdb.induction.evidence import evidence_of
from lexdb.induction.jobs import Jobs
from lexdb.induction.nouns import noun_vectors
from lexdb.model.archive import write_archive
from lexdb.store.database import open_lexicon

SOURCES = (
    "Counted from 20.7M tokens of Project Gutenberg novels, English Wikipedia, US, BBC, ABC, Guardian and Reuters "
    "news, IMDb reviews (Maas et al. 2011) and the Open American National Corpus, parsed by spaCy's en_core_web_md 3.8."
)
LEAST_HEAD, LEAST_VERB, LEAST_SLOT, LEAST_SEEN = 30, 30, 30, 2
MOST_SEEN = 45  # heads listed for a slot; the rest are left to the model's other terms
ROUNDED = pl.element().round_sig_figs(2).cast(pl.Float32)


def main(corpus: str, path: Path) -> None:
    with open_lexicon(None) as connection, evidence_of(connection, corpus) as evidence:
        write(Jobs(evidence, 0), path)


def write(jobs: Jobs, path: Path) -> None:
    count, evidence = pl.col("count"), jobs.evidence
    verbs = evidence.frames.filter(count.sum().over("verb") >= LEAST_VERB, pl.col("verb").str.contains("^[a-z_-]+$"))
    kept = pl.col("verb").is_in(verbs["verb"].implode())
    pairs = evidence.pairs.filter(
        kept, count.sum().over("filler") >= LEAST_HEAD, pl.col("filler").str.contains("^<?[a-z-]+>?$")
    )
    pairs = pairs.filter(count.sum().over("verb", "slot") >= LEAST_SLOT)
    material = replace(jobs.material(), pairs=pairs, nouns=noun_vectors(pairs, jobs.company.nouns, 0), earlier=None)
    tables = jobs.true_types(material, 0)[0]
    tables = type_names.named(
        tables | {name: tables[name].filter(kept) for name in ("pattern", "pattern_slot", "alternation")}
    )
    common, rounded = pl.element().is_in(tables["filler"]["head"].implode()), pl.col("weights").list.eval(ROUNDED)
    tables |= {
        "verb_slot": small_slots(tables["verb_slot"], pairs),
        "filler": tables["filler"].cast({"weights": pl.List(pl.Float32)}),
        "term": tables["term"].filter(pl.col("term").is_in(tables["filler"]["head"].implode())).with_columns(rounded),
        "lesson": tables["lesson"].clear(),
        "semantic_type": tables["semantic_type"].with_columns(pl.col("members").list.filter(common)),
        "pattern": tables["pattern"].drop("example_id").with_columns(pl.col("share").round(3).cast(pl.Float32)),
        "pattern_slot": tables["pattern_slot"].with_columns(pl.col("heads").list.head(0)),
    }
    run = {"method": "ontology", "seed": 0, "parameters": {}, "summary": {"patterns": tables["pattern"].height}}
    write_archive(path, {"sources": SOURCES, "runs": {"slots": run}}, tables, level=19)


def small_slots(slots: pl.DataFrame, pairs: pl.DataFrame) -> pl.DataFrame:
    """Drop the least of each slot's own heads, giving their probability to its types, and round the rest."""
    counts = pairs.group_by("verb", "slot").agg(recurring=(pl.col("count") >= LEAST_SEEN).sum())
    kept = pl.col("recurring").fill_null(MOST_SEEN).clip(0, MOST_SEEN)
    seen = pl.col("seen").list.head(kept).list.eval(ROUNDED)
    weights = pl.col("weights").list.eval(ROUNDED)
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
    main(sys.argv[1], Path(sys.argv[2]))
