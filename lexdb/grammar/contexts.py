"""The company that nouns and verbs keep, apart from being or taking arguments."""

import numpy as np
import polars as pl

from lexdb.grammar import heads
from lexdb.grammar.fillers import filler
from lexdb.grammar.graph import Graph, Role
from lexdb.grammar.lists import WORDS
from lexdb.grammar.words import Pos

_WINDOW = 4


def _counted(parts: list[tuple[pl.Series, str, pl.Series]]) -> pl.DataFrame:
    rows = [
        pl.DataFrame({"word": word, "context": context}).with_columns(relation=pl.lit(name))
        for word, name, context in parts
    ]
    return pl.concat(rows).drop_nulls().group_by("word", "relation", "context").len("count")


def noun_contexts(graph: Graph) -> pl.DataFrame:
    """Counts of `word` (a filler), `relation` and `context`."""
    words = graph.words
    nouns = np.flatnonzero(words.are(Pos.NOUN, Pos.NAME))
    name = pl.repeat(None, words.size, dtype=pl.String, eager=True)
    name = name.scatter(
        nouns,
        heads.describe(graph, nouns).select(filler()).to_series(),
    )
    parts = []
    for role, relation in {
        Role.AMOD: "adjective",
        Role.DET: "determiner",
        Role.POSS: "owner",
        Role.PP: "takes",
    }.items():
        noun, modifier = graph.pairs(role)
        parts.append((name.gather(noun), relation, name.gather(modifier).fill_null(words.lemma(modifier))))
    for role, down, up in (
        (Role.COMPOUND, "kind", "kind of"),
        (Role.CONJ, "and", "and"),
        (Role.APPOS, "is", "is"),
    ):
        upper, lower = (name.gather(end) for end in graph.pairs(role))
        parts += [(upper, down, lower), (lower, up, upper)]
    owned, owner = graph.pairs(Role.POSS)
    preposition, inner = graph.pairs(Role.POBJ)
    outer, between = name.gather(graph.parent(Role.PP)[preposition]), words.lemma(preposition)
    verb, predicate = graph.pairs(Role.PRED)
    subject = name.gather(graph.child(Role.SUBJ)[verb])
    noun, clause = graph.pairs(Role.RELCL)
    opener = graph.child(Role.SUBJ, Role.ADV)[clause]
    parts += [
        (name.gather(owner), "owns", name.gather(owned)),
        (outer, "with phrase", between + " " + name.gather(inner)),
        (name.gather(inner), "in phrase", outer + " " + between),
        (name.gather(inner), "after", between),
        (subject, "adjective", words.lemma(predicate)),
        (name.gather(predicate), "is", subject),
        (name.gather(noun), "relative", words.lemma(opener * words.among(WORDS["relative"] | WORDS["how"], opener))),
    ]
    return _counted(parts)


def verb_contexts(graph: Graph) -> pl.DataFrame:
    """Counts of `word` (a verb's lemma), `relation` and `context`."""
    words = graph.words
    verbal = words.are(Pos.VERB) & ~graph.is_a(Role.AUX)
    (modified, adverb), (first, other) = graph.pairs(Role.ADV, Role.NPADV), graph.pairs(Role.CONJ)
    links = (modified, "adverb", adverb), (first, "and", other), (other, "and", first)
    return _counted(
        [(words.lemma(verb[verbal[verb]]), name, words.lemma(word[verbal[verb]])) for verb, name, word in links]
    )


def verb_collocations(graph: Graph, stop_words: frozenset[str]) -> pl.DataFrame:
    """The same counts for the four words on either side of each verb, once stop words are removed."""
    words = graph.words
    verbal = words.are(Pos.VERB) & ~graph.is_a(Role.AUX)
    kept = np.flatnonzero(verbal | (~words.among(stop_words) & words.matching(r"^\p{L}")))
    parts = []
    for step in range(1, _WINDOW + 1):
        left, right = kept[:-step], kept[step:]
        together = words.sentence[left] == words.sentence[right]
        for verb, other in ((left, right), (right, left)):
            found = together & verbal[verb] & ~words.among(stop_words, other)
            parts.append((words.lemma(verb[found]), "near", words.lemma(other[found])))
    return _counted(parts)
