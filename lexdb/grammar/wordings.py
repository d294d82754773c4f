"""How the nouns that verbs govern are worded: with which determiner, in which number, and with which modifier."""

import numpy as np
import polars as pl

from lexdb.grammar.graph import Graph, Role
from lexdb.grammar.words import Pos


def wordings(graph: Graph) -> pl.DataFrame:
    """Counts of verb, slot, filler, `determiner` (such as "the" or "one's"), `form` and `modifier`."""
    words = graph.words
    (verb, noun), (preposition, inner) = graph.pairs(Role.OBJ), graph.pairs(Role.POBJ)
    slot = pl.concat([pl.repeat("obj", noun.size, dtype=pl.String, eager=True), "pp:" + words.lemma(preposition)])
    verb, noun = np.append(verb, graph.parent(Role.PP)[preposition]), np.append(noun, inner)
    kept = words.are(Pos.VERB)[verb] & words.are(Pos.NOUN)[noun] & (noun > verb)
    verb, noun, slot = verb[kept], noun[kept], slot.filter(kept)
    determiner = words.form(graph.child(Role.DET)[noun]).str.to_lowercase().replace("an", "a")
    rows = {
        "verb": graph.entries(verb),
        "slot": slot,
        "filler": words.lemma(noun),
        "determiner": determiner.set(pl.Series(graph.has(Role.POSS)[noun]), "one's").fill_null(""),
        "form": words.form(noun).str.to_lowercase(),
        "modifier": words.lemma(graph.child(Role.AMOD, Role.COMPOUND, Role.NUM)[noun]).fill_null(""),
    }
    return pl.DataFrame(rows).group_by(pl.all()).len("count")
