"""From any parser's labels to verb uses, logical arguments and subcategorization frames."""

import numpy as np

from lexdb.grammar import clauses, dependencies, grs
from lexdb.grammar.graph import Graph
from lexdb.grammar.uses import Analysis, analyse_graph
from lexdb.grammar.words import Words
from lexdb.readers.batch import Batch

VERSION = 6  # raise it whenever the same parse would give other rows

__all__ = ["VERSION", "Analysis", "analyse", "analyse_graph", "graph_of"]


def graph_of(batch: Batch) -> Graph:
    """The surface relations of a batch, the same whichever parser it came from."""
    words = Words(batch)
    is_dependency = (batch.sentences["scheme"] == "dependency").to_numpy()
    parts = []
    for convert, sentences in ((dependencies.graph_of, is_dependency), (grs.graph_of, ~is_dependency)):
        if sentences.any():
            # A converter sees every word, so what it makes of the other scheme's sentences is dropped.
            part = convert(words, batch.links.where(sentences.take(batch.links["sentence"])))
            parts.append((part, np.append(False, sentences.repeat(words.lengths))))
    graph = Graph.joined(words, parts)
    clauses.unify(graph)
    return graph


def analyse(batch: Batch) -> Analysis:
    return analyse_graph(graph_of(batch))
