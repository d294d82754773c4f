"""The arguments of a batch of new text, with all that is needed to type them and to point at them."""

import numpy as np
import polars as pl

from lexdb import grammar
from lexdb.grammar.fillers import filler
from lexdb.grammar.graph import Graph, Role
from lexdb.readers.batch import Batch

_NOT_IN_A_NOUN_PHRASE = (Role.CONJ, Role.APPOS, Role.RELCL, Role.ACL, Role.SUBJ, Role.OTHER, Role.ADVCL, Role.MARK)
_DEEPEST = 40


def mentions(batch: Batch) -> pl.DataFrame:
    """A row for each argument. `id` is its verb's, and `dep`, `first` and `last` are rows of `tokens`, from 1."""
    graph = grammar.graph_of(batch)
    noun_phrases = _extents(graph, _NOT_IN_A_NOUN_PHRASE)
    clauses = _extents(graph, (Role.CONJ, Role.OTHER))
    analysis = grammar.analyse_graph(graph)
    uses = analysis.uses.select("word", "sentence", "verb", "lemma", "scf")
    rows = analysis.arguments.join(uses, "word", maintain_order="left")
    dep, verb = rows["dep"].to_numpy(), rows["word"].to_numpy()
    first, last = np.where(rows["entity"].eq_missing("proposition").to_numpy(), clauses[:, dep], noun_phrases[:, dep])
    # An inner clause may share words with its verb's own, and a phrase never holds its verb.
    first = np.where((first <= verb) & (verb < dep), verb + 1, first)
    last = np.where((last >= verb) & (verb > dep), verb - 1, last)
    return rows.rename({"word": "id"}).with_columns(
        filler(), first=first, last=last, sentence_text=batch.sentences["text"].gather(rows["sentence"])
    )


def _extents(graph: Graph, left_out: tuple[int, ...]) -> np.ndarray:
    """For every word, the first and the last word of its phrase."""
    inside = graph.head > 0
    inside[graph.where(*left_out)] = False
    head, dep = graph.head[inside], graph.dep[inside]
    extents = np.tile(np.arange(graph.words.size), (2, 1))
    for _ in range(_DEEPEST):
        before = extents.copy()
        np.minimum.at(extents[0], head, extents[0, dep])
        np.maximum.at(extents[1], head, extents[1, dep])
        if (extents == before).all():
            break
    return extents
