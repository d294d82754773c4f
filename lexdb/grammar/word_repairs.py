"""Where a dependency parser cut a word in pieces, or took it for another kind of word."""

import numpy as np
import polars as pl

from lexdb.grammar import lemmas
from lexdb.grammar.graph import Graph, Role
from lexdb.grammar.lists import VERBS, WORDS
from lexdb.grammar.words import Pos, Shape, one_of


def repair_words(graph: Graph) -> None:
    _hyphenated_words(graph)
    _compound_adjectives(graph)
    _symbols(graph)
    _verbal_nouns(graph)
    _contracted_progressives(graph)


def _parsed(graph: Graph, wanted: np.ndarray) -> np.ndarray:
    """Those of the wanted words that are in this graph's sentences. A batch may hold another parser's too."""
    found, sentence = np.flatnonzero(wanted), graph.words.sentence
    return found[np.isin(sentence[found], sentence[graph.dep], kind="table")]


def _lower(graph: Graph, words: np.ndarray) -> pl.Series:
    return graph.words.form(words).str.to_lowercase()


def _hyphenated_words(graph: Graph) -> None:
    """One piece of "re-elected" or "clean-up" takes the relations of them all, and stands for the word."""
    words = graph.words
    hyphens = _parsed(graph, words.among(("-",)))
    left, right = words.neighbour(hyphens, -1), words.neighbour(hyphens, 1)
    glued = (words.end[left] == words.start[hyphens]) & (words.end[hyphens] == words.start[right])
    hyphens = hyphens[glued & words.written(r".*\w$", left) & words.written(r"\p{L}", right)]
    if not hyphens.size:
        return
    first, last = hyphens[np.diff(hyphens, prepend=-9) > 2] - 1, hyphens[np.diff(hyphens, append=2**40) > 2] + 1
    pieces = np.unique(np.concatenate([hyphens - 1, hyphens, hyphens + 1]))
    run = graph.lookup(pieces, first[first.searchsorted(pieces, "right") - 1])
    edges = np.flatnonzero(run[graph.dep])
    outer = edges[(run[graph.head[edges]] != run[graph.dep[edges]]) & (graph.role[edges] != Role.NONE)]
    anchor = graph.last(run[graph.dep[outer]], graph.dep[outer])[first]
    whole = np.where(words.are(Pos.VERB, Pos.NOUN, Pos.NAME)[last] | (anchor == 0), last, anchor)
    stand_in = graph.lookup(first, whole)[run]
    kept = outer[graph.marked(anchor)[graph.dep[outer]]]
    graph.relabel(np.setdiff1d(edges, kept), Role.NONE)
    graph.redirect(kept, stand_in[graph.dep[kept]])
    below = np.flatnonzero(run[graph.head])
    graph.rehang(below, stand_in[graph.head[below]])
    graph.passive[stand_in[pieces[graph.passive[pieces]]]] = True

    own = pl.Series(stand_in[pieces] == pieces)
    spelt = pl.DataFrame({"run": run[pieces], "text": words.lemma(pieces).zip_with(own, _lower(graph, pieces))})
    words.respell(whole, spelt.group_by("run", maintain_order=True).agg(pl.col("text").str.join())["text"])
    words.start[whole], words.end[whole] = words.start[first], words.end[last]
    words.reclass(pieces[~own.to_numpy() & (words.pos[pieces] == Pos.VERB)], Pos.OTHER)


def _compound_adjectives(graph: Graph) -> None:
    """There is no verb "state-own" or "unanswer", though there are "re-elect" and "fine-tune"."""
    words = graph.words
    found = _parsed(graph, one_of(words.shape, (Shape.VBN, Shape.VBG, Shape.VBD)) & ~graph.has(Role.OBJ, Role.CCOMP))
    found = found[words.matching(r"\w-\w|^un[^di]|^und[^e]", found) | words.among(lemmas.adjectives(), found)]
    verbal = [
        name in lemmas.verbs() or name.partition("-")[0] in WORDS["verbal_prefixes"] for name in words.lemma(found)
    ]
    active = (words.shape[found] == Shape.VBD) & graph.has(Role.SUBJ)[found] & ~graph.has(Role.AUX)[found]
    found = found[~np.array(verbal, dtype=bool) & ~active]
    nominal = graph.is_a(Role.SUBJ, Role.OBJ, Role.POBJ)[found] & (words.shape[found] == Shape.VBG)
    words.respell(found, words.text(found, found).str.to_lowercase())
    words.reclass(found, np.where(nominal, Pos.NOUN, Pos.ADJ))
    edges = graph.where(Role.AUX)
    graph.relabel(edges[graph.marked(found)[graph.head[edges]] & words.among(("be",), graph.dep[edges])], Role.COP)


def _symbols(graph: Graph) -> None:
    """A tagger may take "Smad1" or "uracil" for a verb. An unknown word is one only by its ending or its syntax."""
    words = graph.words
    found = _parsed(graph, words.are(Pos.VERB) & ~words.among(lemmas.verbs()))
    found = found[words.matching(r"\p{L}{2}", found) & ~words.written(r"(?i).*(?:ed|ing|ate|i[sz]e|ify)$", found)]
    governs = graph.has(Role.OBJ, Role.CCOMP, Role.XCOMP, Role.AUX, Role.MARK, Role.PRT)[found]
    bare = ~governs & ~(graph.has(Role.SUBJ) & graph.is_a(Role.ROOT))[found]
    derived = [name.rpartition("-")[0] in WORDS["verbal_prefixes"] for name in words.lemma(found)]
    found = found[bare & ~np.array(derived, dtype=bool) | words.matching(r"[\d@]", found)]
    _as_nouns(graph, found)


def _as_nouns(graph: Graph, found: np.ndarray) -> None:
    """What was a clause becomes an argument."""
    words, chosen = graph.words, graph.marked(found)
    for clause, argument in ((Role.CSUBJ, Role.SUBJ), (Role.CCOMP, Role.OBJ), (Role.PCOMP, Role.POBJ)):
        edges = graph.where(clause)
        graph.relabel(edges[chosen[graph.dep[edges]]], argument)
    words.respell(found, words.text(found, found).str.to_lowercase())
    words.reclass(found, Pos.NOUN)


def _verbal_nouns(graph: Graph) -> None:
    """The "binding" of "DNA binding" or "binding of DNA" is a noun, and heads its phrase."""
    words = graph.words
    bare = words.are(Pos.VERB) & (words.shape == Shape.VBG) & ~graph.has(Role.AUX, Role.OBJ, Role.CCOMP, Role.XCOMP)
    modified = bare & graph.has(Role.COMPOUND, Role.DET, Role.AMOD) & ~graph.has(Role.SUBJ)
    modified &= graph.is_a(Role.SUBJ, Role.OBJ, Role.POBJ, Role.OBL, Role.CONJ)
    before_of = _parsed(graph, bare & ~graph.has(Role.SUBJ))
    before_of = before_of[words.among(("of",), words.neighbour(before_of, 1))]
    modified[before_of[~words.among(VERBS["with_of"], before_of)]] = True

    gerund = _parsed(graph, bare & ~modified & ~graph.is_a(Role.AMOD, Role.COMPOUND, Role.ROOT))
    gerund = gerund[_lower(graph, gerund).is_in(WORDS["verbal_nouns"]).to_numpy()]
    noun = words.neighbour(gerund, -1)
    singular = (words.lemma(noun) == _lower(graph, noun)).to_numpy()
    named = words.written(r"\p{Lu}\p{Ll}+$", noun) & (words.position[noun] > 1)
    compound = words.are(Pos.NOUN, Pos.NAME)[noun] & singular & ~named & ~graph.has(Role.DET, Role.POSS)[noun]
    seen = words.among(VERBS["causative"], graph.parent(Role.CCOMP, Role.XCOMP)[gerund])
    gerund, noun = gerund[compound & ~seen], noun[compound & ~seen]
    # Where it hung on the noun, it takes the noun's place.
    above = graph.parent(Role.ACL)[gerund] == noun
    links = graph.where(Role.ACL, Role.SUBJ)
    other = graph.lookup(np.append(gerund, noun), np.append(noun, gerund))
    links = links[(other[graph.head[links]] == graph.dep[links]) & (graph.dep[links] > 0)]
    graph.relabel(links, Role.NONE)
    governed = np.flatnonzero(graph.marked(noun[above])[graph.dep])
    graph.redirect(governed, graph.dep[governed] + 1)
    graph.add(gerund, noun, Role.COMPOUND)
    _as_nouns(graph, np.append(np.flatnonzero(modified), gerund))


def _contracted_progressives(graph: Graph) -> None:
    """ "The dog's barking." has no verb if its 's is a possessive, so it is "is"."""
    words = graph.words
    edges = graph.where(Role.CASE)
    edges = edges[words.among(("'s",), graph.dep[edges])]
    clitic, owner = graph.dep[edges], graph.head[edges]
    verb, top = words.neighbour(clitic, 1), graph.parent(Role.POSS)[owner]
    sentence = words.sentence[clitic]
    verbless = np.bincount(words.sentence[words.are(Pos.VERB, Pos.MODAL)], minlength=words.lengths.size) == 0
    chosen = verbless[sentence] & graph.is_a(Role.ROOT)[top] & words.written("[a-z]+ing$", verb)
    if not chosen.any():
        return
    lemma = lemmas.likeliest(pl.DataFrame({"form": words.form(verb), "pos": "verb"}))
    chosen &= (lemma.is_not_null() & words.texts.gather(sentence).fill_null(".").str.contains("[.!?]\\W*$")).to_numpy()
    edges, clitic, owner, verb, top = (column[chosen] for column in (edges, clitic, owner, verb, top))
    graph.relabel(np.flatnonzero(graph.marked(np.concatenate([clitic, owner, verb, top]))[graph.dep]), Role.NONE)
    graph.add(0 * verb, verb, Role.ROOT)
    graph.add(verb, clitic, Role.AUX)
    graph.add(verb, owner, Role.SUBJ)
    graph.add(verb[top != verb], top[top != verb], Role.OBJ)
    words.respell(np.append(verb, clitic), pl.concat([lemma.filter(chosen), pl.repeat("be", clitic.size, eager=True)]))
    words.reclass(verb, Pos.VERB, Shape.VBG)
    words.reclass(clitic, Pos.VERB, Shape.VBZ)
