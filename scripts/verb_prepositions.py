"""Derive lexdb/grammar/data/verb_prepositions.tsv from parsed English.

python scripts/verb_prepositions.py CORPUS... > verb_prepositions.tsv
"""

import sys

import numpy as np
import polars as pl

from lexdb import grammar
from lexdb.grammar import idioms
from lexdb.grammar.graph import Graph, Role
from lexdb.grammar.selection import ACTIVE, INTRANSITIVE, PASSIVE
from lexdb.grammar.words import Pos
from lexdb.readers.batches import read_files

KEY = ["entry", "voice", "preposition"]
HEADER = """\
# Uses of each verb without an object (0), with one (1) and in the passive (2), under "*", and how many of them have
# each preposition where an argument could stand.
# Counted by scripts/verb_prepositions.py in 20.7M tokens of mixed English.
"""


def counted(graph: Graph) -> pl.DataFrame:
    # A phrase that moves to its verb because of these very counts must not add to them.
    idioms.attach(graph)
    on_nouns = np.flatnonzero(graph.words.are(Pos.NOUN, Pos.NAME, Pos.PRONOUN, Pos.NUMBER)[graph.parent(Role.PP)])
    analysis = grammar.analyse_graph(graph)
    transitive = pl.col("word").is_in(analysis.arguments.filter(slot="obj")["word"].implode())
    voice = pl.when("passive").then(PASSIVE).when(transitive).then(ACTIVE).otherwise(INTRANSITIVE)
    uses = analysis.uses.select(verb="word", entry="verb", voice=voice)
    phrases = (
        pl.DataFrame(analysis.phrases | {"preposition": graph.words.lemma(analysis.phrases["word"])})
        .filter("placed", ~pl.col("circumstantial"), ~pl.col("word").is_in(on_nouns))
        .select("verb", "preposition")
        .join(uses, "verb")
    )
    return pl.concat([uses.with_columns(preposition=pl.lit("*")), phrases], how="diagonal").group_by(KEY).len("count")


def main(paths: list[str]) -> None:
    counts = pl.concat(counted(grammar.graph_of(read.batch)) for read in read_files(paths))
    counts = counts.group_by(KEY).agg(pl.col("count").sum()).filter(pl.col("entry").str.contains("^[a-z_-]+$"))
    uses = pl.col("count").filter(pl.col("preposition") == "*").sum().over("entry")
    kept = counts.filter(uses >= 10, (pl.col("count") >= 2) | (pl.col("preposition") == "*"))
    kept = kept.filter(pl.col("preposition").str.contains(r"^[a-z*]+$"))
    sys.stdout.write(HEADER + kept.sort(KEY).write_csv(separator="\t"))


if __name__ == "__main__":
    main(sys.argv[1:])
