"""Derive lexdb/grammar/data/verb_idioms.tsv from parsed English.

python scripts/verb_idioms.py CORPUS... > verb_idioms.tsv
"""

import sys

import numpy as np
import polars as pl

from lexdb import grammar
from lexdb.grammar import idioms
from lexdb.grammar.graph import Graph, Role
from lexdb.grammar.words import Pos
from lexdb.readers.batches import read_files

KEY = ["lemma", "object", "preposition"]
LEAST_COUNT, LEAST_SHARE, LIFT = 4, 0.3, 4
HEADER = f"""\
# A verb, its object, and a preposition that follows them in {LEAST_SHARE:.0%} of their uses,
# and {LIFT} times as often as it follows that noun elsewhere.
# Counted by scripts/verb_idioms.py in 20.7M tokens of mixed English.
"""


def counted(graph: Graph) -> pl.DataFrame:
    """Nouns under the preposition "*", and their phrases. The verb is "" where the noun is no object."""
    words = graph.words
    edges, verb, noun = idioms.after_objects(graph)
    governor, governed = graph.pairs(Role.OBJ)
    elsewhere = words.are(Pos.NOUN) & (graph.parent(Role.OBJ, Role.COMPOUND) == 0)
    owner, preposition = graph.pairs(Role.PP)
    others, owned = np.flatnonzero(elsewhere), elsewhere[owner]
    parts = [
        (verb, noun, graph.dep[edges]),
        (governor, governed, 0 * governed),
        (0 * others, others, 0 * others),
        (0 * owner[owned], owner[owned], preposition[owned]),
    ]
    numbers = np.unique(np.concatenate(parts, axis=1), axis=1)
    numbers = numbers[:, words.are(Pos.NOUN)[numbers[1]]]
    rows = pl.DataFrame(dict(zip(KEY, map(words.lemma, numbers), strict=True)))
    return rows.group_by(KEY).len("count").with_columns(pl.col("preposition").replace("", "*"))


def main(paths: list[str]) -> None:
    counts = pl.concat(counted(grammar.graph_of(read.batch)) for read in read_files(paths))
    counts = counts.group_by(KEY).agg(pl.col("count").sum())
    uses = counts.filter(preposition="*").select("lemma", "object", uses="count")
    counts = counts.filter(pl.col("preposition") != "*").join(uses, ["lemma", "object"])
    counts = counts.with_columns(share=pl.col("count") / (pl.col("uses") + 3))
    usual = counts.filter(lemma="").select("object", "preposition", usual="share")
    kept = counts.join(usual, ["object", "preposition"], "left").filter(
        pl.col("count") >= LEAST_COUNT,
        pl.col("share") >= pl.max_horizontal(LEAST_SHARE, LIFT * pl.col("usual")),
        pl.all_horizontal(pl.col(KEY).str.contains("^[a-z]+$")),
    )
    sys.stdout.write(HEADER + kept.select(*KEY, "count").sort(KEY).write_csv(separator="\t"))


if __name__ == "__main__":
    main(sys.argv[1:])
