"""Mistakes that parsers often make, where the words themselves show what was meant."""

import numpy as np

from lexdb.grammar.graph import Graph, Marker, Role, either
from lexdb.grammar.lists import VERBS, WORDS
from lexdb.grammar.selection import HARDLY_EVER, SOMETIMES, USUALLY, transitive
from lexdb.grammar.words import Pos, Shape, one_of

_COMPLEMENTS = (Role.OBJ, Role.CCOMP, Role.XCOMP, Role.PRED)


def repair(graph: Graph) -> None:
    _false_heads(graph)
    _bare_participles(graph)
    _false_passives(graph)
    _relative_clauses(graph)
    _stray_infinitives(graph)
    _second_objects(graph)
    _modified_participles(graph)


def _false_heads(graph: Graph) -> None:
    """No mark, emoji, ticker or "et al." is an argument. The name or noun that it follows may be."""
    words = graph.words
    edges = graph.where(Role.SUBJ, Role.OBJ, Role.RECIPIENT, Role.POBJ)
    word = graph.dep[edges]
    back = [word, *(words.neighbour(word, -step) for step in (1, 2, 3))]
    wordless = ~words.matching(r"[\p{L}\p{N}\p{Sc}%#…]", word)
    steps = {
        1: words.among(("et", "<"), word),
        2: words.among(("et",), back[1]) | words.among(("<",), back[1]) & words.among((">",), words.neighbour(word, 1)),
        3: wordless & words.among(("et", "<"), back[2]),
    }
    false = np.flatnonzero(wordless | steps[1] | steps[2])
    edges, word = edges[false], word[false]
    owner = np.select([holds[false] for holds in steps.values()], [back[step][false] for step in steps])
    owner = either(owner, graph.last(*graph.pairs(Role.COMPOUND))[word])
    taken = graph.parent(Role.SUBJ, Role.OBJ, Role.RECIPIENT, Role.POBJ)[owner] == graph.head[edges]
    sound = words.are(Pos.NOUN, Pos.NAME)[owner] & words.matching(r"\p{L}", owner) & ~taken
    graph.redirect(edges[sound], owner[sound])
    graph.relabel(edges[~sound], Role.NONE)


def _bare_participles(graph: Graph) -> None:
    """A participle with no "have" and no object is passive, wherever it hangs: "where required"."""
    words = graph.words
    bare = words.are(Pos.VERB) & ~graph.has(Role.AUX, Role.OBJ, Role.CCOMP)
    first, other = graph.pairs(Role.CONJ)
    perfect = graph.marked(
        other[(words.shape[first] == Shape.VBN) & graph.has(Role.AUX)[first] & ~graph.passive[first]]
    )
    graph.passive |= bare & (words.shape == Shape.VBN) & ~perfect & transitive(words, USUALLY)


def _false_passives(graph: Graph) -> None:
    """ "What's happened" and "she's found somebody" are perfects, and "the year" is no object of "it was used"."""
    words = graph.words
    auxiliary = graph.child(Role.AUX)
    passives, doubtful = np.flatnonzero(graph.passive), auxiliary == 0
    doubtful[passives] |= words.written("['’][sS]", auxiliary[passives])  # it is asked of no others
    graph.passive &= ~(doubtful & transitive(words, HARDLY_EVER) & ~graph.has(Role.PP, Role.XCOMP, Role.PRT))
    takes_two = words.among(VERBS["dative_to"] | VERBS["two_objects"] | VERBS["naming"] | VERBS["judging"])
    takes_two &= ~(doubtful & (auxiliary > 0) & words.among(VERBS["dative_for"]))
    objects = graph.where(Role.OBJ)
    objects = objects[(graph.passive & ~takes_two)[graph.head[objects]] & (graph.dep[objects] > graph.head[objects])]
    timely = words.among(WORDS["time"], graph.dep[objects])
    graph.relabel(objects[timely], Role.NPADV)
    verb = graph.head[objects[~timely]]
    graph.passive[verb[doubtful[verb]]] = False


def _relative_clauses(graph: Graph) -> None:
    """In "the report that the board produced", a verb that needs an object and has none is in a relative clause."""
    words = graph.words
    lacks = transitive(words, USUALLY) & ~graph.has(*_COMPLEMENTS) & ~graph.passive
    clauses = graph.where(Role.ACL)
    verb = graph.dep[clauses]
    graph.relabel(clauses[lacks[verb] & graph.has(Role.SUBJ)[verb] & (graph.marker[verb] <= Marker.THAT)], Role.RELCL)
    # The pronoun before another subject is the object.
    subjects = graph.where(Role.SUBJ)
    verb, noun = graph.head[subjects], graph.dep[subjects]
    last = graph.last(verb, noun)
    graph.relabel(
        subjects[lacks[verb] & words.among(WORDS["relative"] | WORDS["what"], noun) & (noun < last[verb])], Role.OBJ
    )
    # In "the idea that gods exist", "that" is no object.
    objects = graph.where(Role.OBJ)
    verb, noun = graph.head[objects], graph.dep[objects]
    mistaken = objects[transitive(words, HARDLY_EVER, verb) & words.among(("that",), noun) & (noun < verb)]
    graph.relabel(mistaken, Role.MARK)
    graph.marker[graph.head[mistaken]] = Marker.THAT


def _stray_infinitives(graph: Graph) -> None:
    """An infinitive that a verb calls for is its complement, though hung on its object or taken for a purpose."""
    words = graph.words
    plain = graph.infinitive & (graph.marker == Marker.NONE)
    lacks = ~graph.has(Role.XCOMP, Role.CCOMP)
    edges = graph.where(Role.ACL, Role.RELCL)
    edges = edges[plain[graph.dep[edges]]]
    noun = graph.head[edges]
    verb = graph.parent(Role.OBJ)[either(graph.parent(Role.PP)[graph.parent(Role.POBJ)[noun]], noun)]
    called = words.among(VERBS["compelling"], verb) & lacks[verb] & (verb < noun)
    graph.rehang(edges[called], verb[called])
    graph.relabel(edges[called], Role.XCOMP)

    edges = graph.where(Role.ADVCL)
    verb, inner = graph.head[edges], graph.dep[edges]
    called = words.among(VERBS["raising"] | VERBS["trying"], verb) & ~words.among(("be", "go", "come", "stand"), verb)
    others = (~words.are(Pos.ADV)).cumsum()
    next_to = (verb < inner) & (others[inner] - others[verb] == 2)  # but for "to" and adverbs
    graph.relabel(edges[called & plain[inner] & next_to & lacks[verb]], Role.XCOMP)
    # Nobody "allows to cool" without an object, unless the verb is passive.
    graph.passive |= (
        words.among(VERBS["compelling"])
        & one_of(words.shape, (Shape.VBD, Shape.VBN))
        & graph.infinitive[graph.child(Role.XCOMP)]
        & ~graph.has(Role.OBJ, Role.RECIPIENT, Role.AUX)
    )


def _second_objects(graph: Graph) -> None:
    """ "It allowed him a second term" has two objects, and no predicate."""
    words = graph.words
    gives = words.among((VERBS["dative_to"] | VERBS["two_objects"]) - VERBS["naming"] - VERBS["judging"])
    edges = graph.where(Role.PRED, Role.XCOMP, Role.NPADV)
    verb, noun = graph.head[edges], graph.dep[edges]
    first = graph.child(Role.OBJ, Role.RECIPIENT)[verb]
    second = gives[verb] & (words.pos[noun] == Pos.NOUN) & (verb < first) & (first < noun)
    second &= (graph.role[edges] != Role.NPADV) | graph.has(Role.DET)[noun] & ~words.among(
        WORDS["time"] | WORDS["circumstance"], noun
    )
    graph.relabel(edges[second], Role.OBJ)
    # "The rate which we call natural growth", "what they call a day".
    objects = graph.where(Role.OBJ)
    verb, noun = graph.head[objects], graph.dep[objects]
    fronted = graph.marked(verb[(noun < verb) & words.among(WORDS["relative"] | WORDS["what"], noun)])
    graph.relabel(objects[(fronted & words.among(VERBS["naming"]))[verb] & (noun > verb)], Role.PRED)


def _modified_participles(graph: Graph) -> None:
    """With an adverb, as in "a newly formed club", a participle before its noun is still a verb."""
    words = graph.words
    edges = graph.where(Role.AMOD)
    verb = graph.dep[edges]
    adverb = graph.child(Role.ADV)[verb]
    manner = words.matching("ly$|^(?:well|long|already|often)$", adverb)  # not "left-handed" or "more detailed"
    verbal = (words.shape[verb] == Shape.VBN) & manner & transitive(words, SOMETIMES, verb)
    graph.relabel(edges[verbal], Role.ACL)
    graph.passive[verb[verbal]] = True
