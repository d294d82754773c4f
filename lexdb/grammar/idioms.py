"""Phrases that a verb and its object call for together, as in "take part in" and "pay attention to".

A parser hangs such a phrase on either word. It is given to the verb, as an argument.
"""

from functools import cache

import numpy as np

from lexdb.grammar.graph import Graph, Role
from lexdb.grammar.lists import table


def after_objects(graph: Graph) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The edges of the phrases that follow an object and hang on it or on its verb; and that verb and object."""
    verb, noun = graph.pairs(Role.OBJ)
    verb, noun = verb[verb < noun], noun[verb < noun]
    objects, verbs = graph.lookup(verb, noun), graph.lookup(noun, verb)
    edges = graph.where(Role.PP)
    head = graph.head[edges]
    noun = np.where(objects[head] > 0, objects[head], head * (verbs[head] > 0))
    kept = (noun > 0) & (graph.dep[edges] > noun)
    edges, noun = edges.compress(kept), noun.compress(kept)
    return edges, verbs[noun], noun


@cache
def _idioms() -> tuple[frozenset[tuple[str, ...]], list[frozenset[str]]]:
    """The triples, and the words in each of their places."""
    rows = table("verb_idioms.tsv").select("lemma", "object", "preposition")
    return frozenset(rows.rows()), [frozenset(column) for column in rows]


def attach(graph: Graph) -> np.ndarray:
    """Hang these phrases on their verbs. Returns, for every word, whether it is the preposition of one."""
    words, (idioms, (verbs, objects, prepositions)) = graph.words, _idioms()
    edges, verb, noun = after_objects(graph)
    # After a determiner, "of" is the noun's: "have a good deal of curiosity".
    likely = ~(words.among(("of",), graph.dep[edges]) & graph.has(Role.DET)[noun])
    likely &= words.among(verbs, verb) & words.among(objects, noun) & words.among(prepositions, graph.dep[edges])
    edges, verb, noun = edges[likely], verb[likely], noun[likely]
    triples = zip(*(words.lemma(part).to_list() for part in (verb, noun, graph.dep[edges])), strict=True)
    found = np.array([triple in idioms for triple in triples], dtype=bool)
    graph.rehang(edges[found], verb[found])
    return graph.marked(graph.dep[edges[found]])
