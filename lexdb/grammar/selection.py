"""Which prepositional phrases a verb selects, and whether it expects an object.

Parsers disagree widely on this: C&C finds under half of the argument phrases that RASP does, and
dependency parsers do not try. So their word is not taken. A phrase is an argument if it stands where
arguments do and the bundled counts show that this verb draws this preposition.
"""

from functools import cache

import numpy as np
import polars as pl

from lexdb.grammar.graph import Graph, Role
from lexdb.grammar.lists import VERBS, WORDS, table
from lexdb.grammar.words import Pos, Words

INTRANSITIVE, ACTIVE, PASSIVE = range(3)
HARDLY_EVER, USUALLY, NEARLY_ALWAYS = (0.0, 0.06), (0.7, 1.0), (0.88, 1.0)  # shares of a verb's uses
# A verb selects a preposition that it takes this many times as often as verbs in general do...
_GOVERNED_LIFT, _LIFTS = 0.5, {INTRANSITIVE: 2.0, ACTIVE: 1.5, PASSIVE: 2.0}
_LEAST_SHARE = 0.02  # ...and, unless the preposition is a governed one, in this share of its uses
_BINDING_SHARE = 0.2  # with which even a time is an argument: "it led to long periods of drought"
_PRIOR_USES = 20


@cache
def _transitive_between(least: float, most: float) -> frozenset[str]:
    """The entries that have an object in such a share of their uses."""
    counts = table("verb_prepositions.tsv").filter(preposition="*")
    share = pl.col("count").filter(pl.col("voice") != INTRANSITIVE).sum() / pl.col("count").sum()
    return frozenset(counts.group_by("entry").agg(share=share).filter(pl.col("share").is_between(least, most))["entry"])


@cache
def _seldom_transitive() -> frozenset[str]:
    return _transitive_between(0, 0.3) - VERBS["speech"] - VERBS["questioning"]


def mostly_transitive(words: Words) -> np.ndarray:
    """For every word, whether as a verb it would often have an object."""
    return ~words.among(_seldom_transitive())


def transitive(words: Words, shares: tuple[float, float]) -> np.ndarray:
    """For every word, whether as a verb it has an object HARDLY_EVER, USUALLY or NEARLY_ALWAYS."""
    return words.among(_transitive_between(*shares))


@cache
def _selected() -> pl.DataFrame:
    """`selected` and `binding` for each entry, transitivity and preposition that was counted.

    After an object, a parser may hang a phrase on the noun. After a passive it cannot, so passives are
    also judged alone.
    """
    counts, voice = table("verb_prepositions.tsv"), pl.col("voice")
    pooled = counts.group_by("entry", voice.clip(0, ACTIVE), "preposition").agg(pl.col("count").sum())
    judged = pl.concat([_judged(pooled), _judged(counts.filter(voice == PASSIVE))])
    return judged.group_by("entry", "preposition", transitive=voice != INTRANSITIVE).agg(
        pl.col("selected", "binding").any()
    )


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
            binding=governed & (share >= _BINDING_SHARE),
        )
    )


def candidates(graph: Graph, timely: np.ndarray) -> pl.DataFrame:
    """Every verb's phrases, with `placed` true where an argument could stand. `timely` marks times and dates."""
    words = graph.words
    verb, preposition = graph.pairs(Role.PP)
    kept = words.pos[verb] == Pos.VERB
    verb, preposition = verb[kept], preposition[kept]
    noun = graph.child(Role.POBJ)[preposition]
    fronted = (preposition < verb) & ((noun == 0) | (noun > preposition)) & ~words.among(WORDS["what"])[noun]
    idle = words.among(WORDS["idle"])[noun] & ~graph.has(Role.DET, Role.POSS)[noun]
    after_comma = words.among((",", ";", "-", "--", "("))[preposition - 1] & (preposition > verb)
    after_clause = (clause := graph.child(Role.CCOMP, Role.XCOMP, Role.ADVCL)[verb]) > verb
    after_clause &= clause < preposition
    empty = ~graph.has(Role.POBJ, Role.PCOMP)[preposition] & (preposition != verb + 1)
    means = words.among(("by",))[preposition] & graph.has(Role.PCOMP)[preposition]
    means &= ~words.among(VERBS["opening"])[verb]
    return pl.DataFrame(
        {
            "verb": verb,
            "word": preposition,
            "noun": noun,
            "entry": graph.entries(verb),
            "transitive": graph.has(Role.OBJ)[verb] | graph.passive[verb],
            "preposition": words.lemma(preposition),
            "placed": ~(fronted | after_comma | after_clause | empty | means),
            "circumstantial": idle | timely[noun],
        }
    )


def argument_phrases(graph: Graph, timely: np.ndarray, measures: np.ndarray, idioms: np.ndarray) -> pl.DataFrame:
    """The candidates with `argument` decided. `measures` marks quantities, and `idioms` the prepositions of such."""
    words, key = graph.words, ["entry", "transitive", "preposition"]
    phrases = candidates(graph, timely).join(_selected(), key, "left", maintain_order="left")
    verb, word, noun, has_object = (phrases[name].to_numpy() for name in ("verb", "word", "noun", "transitive"))
    unseen = pl.Series(words.among(WORDS["governed"])[word] & ~has_object)
    selected = phrases["selected"].fill_null(unseen).to_numpy() | idioms[word]
    selected |= words.among(("to",))[word] & words.among(VERBS["dative_to"])[verb]
    selected |= words.among(("be",))[verb] & ~graph.has(Role.PRED)[verb]
    selected |= words.among(("by",))[word] & measures[noun]  # "rise by 2%"
    # A verb with nothing else to complete it takes the phrase that follows at once.
    alone = ~has_object & (word == verb + 1) & ~graph.has(Role.CCOMP, Role.XCOMP, Role.PRED)[verb]
    set_phrase = (noun == word + 1) & words.are(Pos.NOUN)[noun] & ~graph.has(Role.PP)[noun] & words.among(("in",))[word]
    selected |= alone & (set_phrase | ~words.among(("in", "by", "for", "as"))[word])  # "fall in love"
    placed = pl.col("placed") & (~pl.col("circumstantial") | pl.col("binding").fill_null(False))
    return phrases.with_columns(argument=placed & pl.Series(selected & ~words.among(WORDS["free"])[word]))
