"""From any parser's labels to verb uses, logical arguments and subcategorization frames."""

import numpy as np
import polars as pl

from lexdb.grammar import clauses, dependencies, grs
from lexdb.grammar.graph import Graph
from lexdb.grammar.uses import Analysis, analyse_graph
from lexdb.grammar.words import Words
from lexdb.readers.batch import Batch

VERSION = 1  # raise it whenever the same parse would give other rows

__all__ = ["VERSION", "Analysis", "analyse", "analyse_graph", "graph_of"]


def graph_of(batch: Batch) -> Graph:
    """The surface relations of a batch, the same whichever parser it came from."""
    words = Words(batch)
    is_dependency = pl.lit(batch.sentences["scheme"] == "dependency").gather(pl.col("sentence"))
    schemes = {
        dependencies.graph_of: batch.edges.filter(is_dependency),
        grs.graph_of: batch.edges.filter(~is_dependency),
    }
    graph = Graph(words, np.empty(0, np.intp), np.empty(0, np.intp), np.empty(0, np.int8))
    for convert, edges in schemes.items():
        if edges.height:
            part = convert(words, edges)
            kept = part.role > 0
            graph.add(part.head[kept], part.dep[kept], part.role[kept])
            graph.passive |= part.passive
            graph.infinitive |= part.infinitive
            graph.marker |= part.marker
    graph.passive[0] = graph.infinitive[0] = graph.marker[0] = 0
    clauses.unify(graph)
    return graph


def analyse(batch: Batch) -> Analysis:
    return analyse_graph(graph_of(batch))
