"""How the nouns that verbs govern are worded: with which determiner, in which number, and with which modifier."""

import numpy as np
import polars as pl

from lexdb.grammar.graph import Graph, Role
from lexdb.grammar.words import Pos


def wordings(graph: Graph) -> pl.DataFrame:
    """Counts of `word` (verb, slot and noun, between tabs), `relation` ("one's eyes") and `context` (a modifier)."""
    words = graph.words
    (verb, noun), (preposition, inner) = graph.pairs(Role.OBJ), graph.pairs(Role.POBJ)
    slot = pl.concat([pl.repeat("obj", noun.size, eager=True), "pp:" + words.lemma(preposition)])
    verb, noun = np.append(verb, graph.parent(Role.PP)[preposition]), np.append(noun, inner)
    kept = words.are(Pos.VERB)[verb] & words.are(Pos.NOUN)[noun] & (noun > verb)
    verb, noun, slot = verb[kept], noun[kept], slot.filter(kept)
    rows = pl.DataFrame(
        {
            "word": graph.entries(verb) + "\t" + slot + "\t" + words.lemma(noun),
            "owned": graph.has(Role.POSS)[noun],
            "determiner": words.form(graph.child(Role.DET)[noun]),
            "form": words.form(noun),
            "context": words.lemma(graph.child(Role.AMOD, Role.COMPOUND, Role.NUM)[noun]).fill_null(""),
        }
    )
    determiner = pl.when("owned").then(pl.lit("one's")).otherwise(pl.col("determiner").replace("an", "a"))
    relation = pl.concat_str(determiner, "form", separator=" ", ignore_nulls=True).str.to_lowercase()
    return (
        rows.group_by("word", "context", relation=relation).len("count").select("word", "relation", "context", "count")
    )
