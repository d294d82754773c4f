"""What a text says its own words are: "Acme, a bank", "lenders such as Acme", "the Sox9 gene"."""

import numpy as np
import polars as pl

from lexdb.grammar import heads
from lexdb.grammar.graph import Graph, Role, matches
from lexdb.grammar.words import Pos


def explanations(graph: Graph) -> pl.DataFrame:
    """Counts of `word` (a head), `relation` and `context` (a common noun's lemma).

    The relation is "is" where the construction says so. It is "before" in a compound, which may say so ("the Sox9
    gene") or not ("Sox9 expression").
    """
    words = graph.words
    nominal, common = words.are(Pos.NOUN, Pos.NAME), words.are(Pos.NOUN)
    verb, predicate = graph.pairs(Role.PRED)
    equated = words.among(("be",), verb) & ~graph.child_among(("not", "n't", "never"), Role.ADV)[verb]
    preposition, example = graph.pairs(Role.POBJ)
    listing = words.among(("as",), preposition) & words.among(("such",), preposition - 1) | words.among(
        ("include",), preposition
    )
    (upper, lower), (noun, modifier) = graph.pairs(Role.APPOS), graph.pairs(Role.COMPOUND, Role.AMOD, Role.NUM)
    # Brackets hold much else besides abbreviations, so a noun in apposition needs its article.
    determined, shortened = graph.has(Role.DET, Role.POSS), words.among(("(",), lower - 1) & (lower == upper + 2)
    titled = (
        common[modifier] & (modifier < noun) & words.are(Pos.NAME)[noun] & ~words.capital(modifier)
    )  # "the lender Acme"
    stated = [
        (upper[determined[lower]], lower[determined[lower]]),
        (lower[determined[upper] | shortened], upper[determined[upper] | shortened]),
        (graph.child(Role.SUBJ)[verb[equated]], predicate[equated]),
        (example[listing], graph.parent(Role.PP)[preposition[listing]]),
        (noun[titled], graph.last(noun[titled], modifier[titled])[noun[titled]]),
    ]
    term, kind = np.concatenate(stated, axis=1)
    first, other = graph.pairs(Role.CONJ)
    place, pair = matches(term, first)
    term, kind = np.append(term, other[pair]), np.append(kind, kind[place])
    next_to = modifier == noun - 1
    term, kind, said = np.append(term, modifier[next_to]), np.append(kind, noun[next_to]), term.size
    rows = pl.DataFrame(
        {"term": term, "context": words.lemma(kind), "relation": np.where(np.arange(term.size) < said, "is", "before")}
    )
    rows = rows.filter(
        (nominal[term] | words.written(r".*[\p{Lu}\d]", term))
        & common[kind]
        & words.matching(r"\p{L}{3}", kind)
        & (term != kind)
    ).unique()
    word = heads.describe(graph, rows["term"].to_numpy())["head"]
    return rows.with_columns(word=word).group_by("word", "relation", "context").len("count")
