"""Derive lexdb/grammar/data/verb_prepositions.tsv from parsed English.

python scripts/verb_prepositions.py CORPUS... > verb_prepositions.tsv
"""

import sys

import polars as pl

from lexdb import grammar, readers
from lexdb.readers import sources

KEY = ["entry", "transitive", "preposition"]
HEADER = """\
# Uses of each verb without (0) and with (1) an object, under "*", and how many of them have each preposition
# where an argument could stand. Counted by scripts/verb_prepositions.py in 20.7M tokens of mixed English.
"""


def counted(analysis: grammar.Analysis) -> pl.DataFrame:
    objects = analysis.arguments.filter(slot="obj")["word"].implode()
    uses = analysis.uses.select(
        entry="verb", transitive=pl.col("passive") | pl.col("word").is_in(objects), preposition=pl.lit("*")
    )
    return pl.concat([uses, analysis.phrases.filter("placed").select(KEY)]).group_by(KEY).len("count")


def main(paths: list[str]) -> None:
    with sources.files_in(paths) as files:
        counts = pl.concat(
            counted(grammar.analyse(readers.read(source.format.name, [piece])))
            for source in (sources.inspect(*file) for file in files)
            for piece in sources.pieces(source)
        )
    counts = counts.group_by(KEY).agg(pl.col("count").sum()).filter(pl.col("entry").str.contains("^[a-z_-]+$"))
    uses = pl.col("count").filter(pl.col("preposition") == "*").sum().over("entry")
    kept = counts.filter(uses >= 10, (pl.col("count") >= 2) | (pl.col("preposition") == "*"))
    kept = kept.filter(pl.col("preposition").str.contains(r"^[a-z*]+$"))
    sys.stdout.write(HEADER + kept.with_columns(pl.col("transitive").cast(pl.Int8)).sort(KEY).write_csv(separator="\t"))


if __name__ == "__main__":
    main(sys.argv[1:])
