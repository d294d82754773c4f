"""How much a few listed terms teach the next build of the biomedical corpus about its other words."""

import polars as pl

import lexdb
from bench.harness import Bench, say
from lexdb.evaluation.truth import mapped, matched

TERMS = 20
TYPES = {
    "gene": "Gene", "chemical": "Chemical", "process": "Biological Process", "organism": "Organism", "cell": "Cell",
    "anatomy": "Body Part", "cell-part": "Cell Part",
}  # fmt: skip


def teaching(bench: Bench) -> None:
    """The terms are drawn from the heads that have three mentions or more, all of one class."""
    folder, gold = bench.data / "corpora/biomedical", bench.data / "gold/concepts-craft.tsv.gz"
    with lexdb.connect(bench.built("biomedical").database.url) as lexicon:
        before = matched(lexicon.type_files(folder), gold, {"class": str})
        heads = before.group_by("head").agg(pl.col("class").first(), pl.len(), kinds=pl.col("class").n_unique())
        heads = heads.filter(pl.col("len") >= 3, kinds=1).sort("head").sample(fraction=1, shuffle=True, seed=0)
        terms = heads.group_by("class").head(TERMS).select(term="head", type=pl.col("class").replace(TYPES))
        terms.write_csv(path := bench.scratch / "terms.tsv", separator="\t")
        lexicon.import_terms(path)
        lexicon.build()
        after = matched(lexicon.type_files(folder), gold, {"class": str})
    for name, rows in (("without terms", before), (f"with {terms.height} terms", after)):
        others = rows.filter(~pl.col("head").str.to_lowercase().is_in(terms["term"].str.to_lowercase().implode()))
        columns = (others[column].rank("dense").fill_null(0).to_numpy() for column in ("type_id", "class", "source"))
        say(f"mapped on the other words, {name}", f"{mapped(*columns):.1f} on {others.height:,}")
