"""Which prepositional phrases a verb selects, and whether it expects an object.

Parsers disagree widely on this: C&C finds under half of the argument phrases that RASP does, and
dependency parsers do not try. So their word is not taken. A phrase is an argument if it stands where
arguments do and the bundled counts show that this verb draws this preposition.
"""

from functools import cache

import numpy as np
import polars as pl

from lexdb.base.coded import coded
from lexdb.base.columns import index_in
from lexdb.grammar.graph import Graph, Role
from lexdb.grammar.idioms import after_objects
from lexdb.grammar.lists import VERBS, WORDS, table
from lexdb.grammar.words import Pos, Words

Phrases = dict[str, np.ndarray]
INTRANSITIVE, ACTIVE, PASSIVE = range(3)
HARDLY_EVER = (0.0, 0.06)  # shares of a verb's uses
SOMETIMES, USUALLY, NEARLY_ALWAYS, ALWAYS = ((least, 1.0) for least in (0.3, 0.7, 0.88, 0.95))
# A verb selects a preposition that it takes this many times as often as verbs in general do...
_GOVERNED_LIFT, _LIFTS = 0.5, {INTRANSITIVE: 2.0, ACTIVE: 1.5, PASSIVE: 2.0}
_LEAST_SHARE = 0.02  # ...and, unless the preposition is a governed one, in this share of its uses
_BINDING_SHARE = 0.2  # with which even a time is an argument: "it led to long periods of drought"
_PRIOR_USES = 20
_ATTRACTING_LIFT = 2.5  # with which a phrase is the verb's even if the parser hangs it on the object
_SEEN, _SELECTED, _BINDING, _ATTRACTING = 1, 2, 4, 8  # the bits of a verdict


@cache
def _transitive_shares() -> pl.DataFrame:
    counts = table("verb_prepositions.tsv").filter(preposition="*")
    share = pl.col("count").filter(pl.col("voice") != INTRANSITIVE).sum() / pl.col("count").sum()
    return counts.group_by("entry").agg(share=share)


@cache
def _transitive_between(least: float, most: float) -> frozenset[str]:
    """The entries that have an object in such a share of their uses."""
    return frozenset(_transitive_shares().filter(pl.col("share").is_between(least, most))["entry"])


@cache
def _seldom_transitive() -> frozenset[str]:
    return _transitive_between(0, 0.3) - VERBS["speech"] - VERBS["questioning"]


def known_verbs() -> frozenset[str]:
    """The entries that were counted."""
    return _transitive_between(0, 1)


def mostly_transitive(words: Words) -> np.ndarray:
    """For every word, whether as a verb it would often have an object."""
    return ~words.among(_seldom_transitive())


def transitive(words: Words, shares: tuple[float, float], verbs: np.ndarray | None = None) -> np.ndarray:
    """For these words, or for every word, whether as a verb it has an object in such a share of its uses."""
    return words.among(_transitive_between(*shares), verbs)


@cache
def _verdicts() -> tuple[pl.Series, pl.Series, np.ndarray]:
    """The entries and prepositions that were counted, and verdicts by entry, transitivity, preposition.

    After an object, a parser may hang a phrase on the noun. After a passive it cannot, so passives are
    also judged alone.
    """
    counts, voice = table("verb_prepositions.tsv"), pl.col("voice")
    pooled = counts.group_by("entry", voice.clip(0, ACTIVE), "preposition").agg(pl.col("count").sum())
    judged = pl.concat([_judged(pooled), _judged(counts.filter(voice == PASSIVE))])
    (entry, entries), (preposition, prepositions) = coded(judged["entry"]), coded(judged["preposition"])
    verdicts = np.zeros((len(entries) + 1, 2, len(prepositions) + 1), dtype=np.int8)  # the last of each: any other
    found = _SEEN | _SELECTED * judged["selected"].to_numpy() | _BINDING * judged["binding"].to_numpy()
    found |= _ATTRACTING * judged["attracting"].to_numpy()
    np.bitwise_or.at(verdicts, (entry, judged["voice"].clip(0, ACTIVE).to_numpy(), preposition), found.astype(np.int8))
    return entries, prepositions, verdicts


def _judged(counts: pl.DataFrame) -> pl.DataFrame:
    voice = pl.col("voice")
    uses = counts.filter(preposition="*").select(
        "entry", "voice", uses="count", every=pl.col("count").sum().over(voice)
    )
    usual = pl.col("count").sum().over("voice", "preposition") / pl.col("every")
    share = (pl.col("count") + _PRIOR_USES * usual) / (pl.col("uses") + _PRIOR_USES)
    governed = pl.col("preposition").is_in(WORDS["governed"])
    drawn = (share >= usual * voice.replace_strict(_LIFTS)) & (share >= _LEAST_SHARE)
    return (
        counts.filter(pl.col("preposition") != "*")
        .join(uses, ["entry", "voice"])
        .select(
            "entry",
            "voice",
            "preposition",
            selected=drawn | governed & (share >= usual * _GOVERNED_LIFT) & (voice != PASSIVE),
            attracting=(voice == ACTIVE) & (share >= usual * _ATTRACTING_LIFT),
            binding=governed & (share >= _BINDING_SHARE),
        )
    )


def _verdict(graph: Graph, verb: np.ndarray, has_object: np.ndarray, prepositions: np.ndarray) -> np.ndarray:
    entries, known, verdicts = _verdicts()
    return verdicts[
        index_in(graph.entries(verb), entries), 1 * has_object, index_in(graph.words.lemma(prepositions), known)
    ]


def attract(graph: Graph) -> np.ndarray:
    """Give verbs the phrases after their objects that they strongly draw, as in "supply fuel to the fleet".

    Returns, for every word, whether it is the preposition of one.
    """
    words = graph.words
    edges, verb, _ = after_objects(graph)
    word = graph.dep[edges]
    verdict = _verdict(graph, verb, np.ones(verb.size, dtype=bool), word)
    drawn = (verdict & _ATTRACTING > 0) & ~words.among(WORDS["free"] | {"by"}, word) & ~words.among(("such",), word - 1)
    drawn &= ~words.among(("of",), word) | (verdict & _BINDING > 0) & ~graph.has(Role.PP)[verb]
    graph.rehang(edges[drawn], verb[drawn])
    return graph.marked(word[drawn])


def candidates(graph: Graph, timely: np.ndarray) -> Phrases:
    """Every verb's phrases, with `placed` true where an argument could stand. `timely` marks times and dates."""
    words = graph.words
    verb, preposition = graph.pairs(Role.PP)
    kept = words.pos[verb] == Pos.VERB
    verb, preposition = verb[kept], preposition[kept]
    noun = graph.child(Role.POBJ)[preposition]
    fronted = (preposition < verb) & ((noun == 0) | (noun > preposition)) & ~words.among(WORDS["what"], noun)
    idle = words.among(WORDS["idle"], noun) & ~graph.has(Role.DET, Role.POSS)[noun]
    after_comma = words.among((",", ";", "-", "--", "("), preposition - 1) & (preposition > verb)
    after_clause = (clause := graph.child(Role.CCOMP, Role.XCOMP, Role.ADVCL)[verb]) > verb
    after_clause &= clause < preposition
    empty = ~graph.has(Role.POBJ, Role.PCOMP)[preposition] & (preposition != verb + 1)
    means = words.among(("by",), preposition) & graph.has(Role.PCOMP)[preposition]
    means &= ~words.among(VERBS["opening"], verb)
    return {
        "verb": verb,
        "word": preposition,
        "noun": noun,
        "transitive": graph.has(Role.OBJ)[verb] | graph.passive[verb],
        "placed": ~(fronted | after_comma | after_clause | empty | means),
        "circumstantial": idle | timely[noun],
    }


def argument_phrases(graph: Graph, timely: np.ndarray, measures: np.ndarray, called_for: np.ndarray) -> Phrases:
    """The candidates with `argument` decided. `measures` marks quantities, and `called_for` prepositions that are."""
    words, phrases = graph.words, candidates(graph, timely)
    verb, word, noun, has_object = (phrases[name] for name in ("verb", "word", "noun", "transitive"))
    verdict = _verdict(graph, verb, has_object, word)
    unseen = words.among(WORDS["governed"], word) & ~has_object
    selected = np.where(verdict & _SEEN, verdict & _SELECTED > 0, unseen) | called_for[word]
    selected |= words.among(("to",), word) & words.among(VERBS["dative_to"], verb)
    selected |= words.among(("be",), verb) & ~graph.has(Role.PRED)[verb]
    selected |= words.among(("by",), word) & measures[noun]  # "rise by 2%"
    # A verb with nothing else to complete it takes the phrase that follows at once.
    alone = (
        ~has_object
        & (word == np.maximum(verb, graph.child(Role.PRT)[verb]) + 1)
        & ~graph.has(Role.CCOMP, Role.XCOMP, Role.PRED)[verb]
    )
    set_phrase = (noun == word + 1) & words.are(Pos.NOUN)[noun] & ~graph.has(Role.PP)[noun] & words.among(("in",), word)
    selected |= alone & (set_phrase | ~words.among(("in", "by", "for", "as"), word))  # "fall in love"
    selected |= (word == verb + 1) & words.among(WORDS["governed"], word)  # "harm was done to them"
    placed = phrases["placed"] & (~phrases["circumstantial"] | (verdict & _BINDING > 0))
    return phrases | {"argument": placed & selected & ~words.among(WORDS["free"], word)}
