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

# Prepositions that mostly mark a verb's arguments, and those that hardly ever do.
_GOVERNED = ["to", "into", "onto", "from", "toward", "towards", "of", "upon", "against", "about"]
_FREE = [
    "during",
    "despite",
    "since",
    "until",
    "till",
    "after",
    "before",
    "without",
    "because",
    "per",
    "than",
]
_FREE += ["unlike", "except", "besides", "amid", "throughout", "within", "accord", "follow", "due"]
# A verb selects a preposition that it takes this many times as often as verbs in general do...
_GOVERNED_LIFT, _LIFT = 0.5, 1.5
_LEAST_SHARE = 0.02  # ...and, unless the preposition is a governed one, in this share of its uses
_PRIOR_USES = 20


@cache
def _seldom_transitive() -> frozenset[str]:
    counts = table("verb_prepositions.tsv").filter(preposition="*")
    shares = counts.group_by("entry").agg(share=(pl.col("count") * pl.col("transitive")).sum() / pl.col("count").sum())
    return frozenset(shares.filter(pl.col("share") < 0.3)["entry"]) - VERBS["speech"] - VERBS["questioning"]


def mostly_transitive(words: Words) -> np.ndarray:
    """For every word, whether as a verb it would often have an object."""
    return ~words.among(_seldom_transitive())


@cache
def _selected() -> pl.DataFrame:
    """`selected` for each entry, transitivity and preposition that was counted."""
    counts = table("verb_prepositions.tsv")
    uses = counts.filter(preposition="*").select("entry", "transitive", uses="count")
    seen = counts.filter(pl.col("preposition") != "*").join(uses, ["entry", "transitive"])
    totals = dict(uses.group_by("transitive").agg(pl.col("uses").sum()).rows())
    usual = pl.col("count").sum().over("transitive", "preposition") / pl.col("transitive").replace_strict(
        totals, return_dtype=pl.Int64
    )
    share = (pl.col("count") + _PRIOR_USES * usual) / (pl.col("uses") + _PRIOR_USES)
    governed = pl.col("preposition").is_in(_GOVERNED)
    selected = (
        pl.when(governed)
        .then(share >= usual * _GOVERNED_LIFT)
        .otherwise((share >= usual * _LIFT) & (share >= _LEAST_SHARE))
    )
    return seen.select("entry", pl.col("transitive").cast(pl.Boolean), "preposition", selected=selected)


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
    return pl.DataFrame(
        {
            "verb": verb,
            "word": preposition,
            "lemma": words.lemma(verb),
            "entry": graph.entries(verb),
            "transitive": graph.has(Role.OBJ)[verb] | graph.passive[verb],
            "preposition": words.lemma(preposition),
            "placed": ~(fronted | idle | after_comma | after_clause | empty | timely[noun]),
        }
    )


def argument_phrases(graph: Graph, timely: np.ndarray) -> pl.DataFrame:
    """The candidates with `argument` decided."""
    phrases = candidates(graph, timely).join(
        _selected(), ["entry", "transitive", "preposition"], "left", maintain_order="left"
    )
    preposition = pl.col("preposition")
    dative = (preposition == "to") & pl.col("lemma").is_in(VERBS["dative_to"])
    selected = pl.col("selected").fill_null(preposition.is_in(_GOVERNED) & ~pl.col("transitive"))
    copular = (pl.col("lemma") == "be") & pl.lit(pl.Series(~graph.has(Role.PRED)[phrases["verb"].to_numpy()]))
    return phrases.with_columns(argument=pl.col("placed") & ~preposition.is_in(_FREE) & (selected | dative | copular))
