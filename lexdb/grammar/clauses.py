"""Where parsers disagree about a construction, bring them to one analysis."""

import numpy as np

from lexdb.grammar.graph import Graph, Marker, Role
from lexdb.grammar.lists import VERBS, WORDS
from lexdb.grammar.repairs import repair
from lexdb.grammar.selection import mostly_transitive
from lexdb.grammar.words import Pos, Shape, one_of

CLOSING_QUOTES = ('"', "'", "''", "”")
OPENING_QUOTES = ('"', "'", "``", "`", "“")


def unify(graph: Graph) -> None:
    _prepositions(graph)
    _rates(graph)
    _amounts(graph)
    _passives(graph)
    _quotations(graph)
    _split_infinitives(graph)
    _small_clauses(graph)
    repair(graph)
    _run_on_clauses(graph)
    _predicates(graph)
    _infinitives(graph)


def finite(graph: Graph) -> np.ndarray:
    """For every word, whether it may be a tensed verb."""
    shape = graph.words.shape
    verb, auxiliary = graph.pairs(Role.AUX)
    tensed = (shape != Shape.VBG) & (shape != Shape.VBN) & ~graph.infinitive
    return graph.marked(verb[tensed[auxiliary]]) & ~graph.infinitive | tensed & ~graph.passive & ~graph.has(Role.AUX)


def _filled(graph: Graph) -> np.ndarray:
    """For every word, whether it has an object, or is a passive whose subject is not "it"."""
    return graph.has(Role.OBJ) | graph.passive & ~graph.child_among(("it",), Role.SUBJ)


def _prepositions(graph: Graph) -> None:
    words = graph.words
    phrases = graph.where(Role.PP)
    participle = (words.shape == Shape.VBG) & ~words.among(WORDS["frozen_participles"])
    phrases = phrases[participle[graph.dep[phrases]]]
    graph.relabel(phrases, np.where(words.pos[graph.head[phrases]] == Pos.VERB, Role.ADVCL, Role.ACL))
    below = graph.where(Role.POBJ)
    graph.relabel(below[participle[graph.head[below]]], Role.OBJ)
    below = graph.where(Role.POBJ, Role.PCOMP)
    graph.relabel(
        below,
        np.select(
            [words.pos[graph.dep[below]] == Pos.VERB, words.pos[graph.dep[below]] == Pos.PREP],
            [Role.PCOMP, Role.PP],
            Role.POBJ,
        ),
    )
    # "Out of the room", "up to the door": the inner phrase is the verb's, and the first word a particle.
    phrases = graph.where(Role.PP, Role.ADV, Role.PRT)
    phrases = phrases[(words.pos[graph.head[phrases]] == Pos.VERB) & (graph.dep[phrases] > graph.head[phrases])]
    word = graph.dep[phrases]
    bare = words.among(WORDS["plain_particles"]) & ~graph.has(Role.POBJ, Role.PCOMP)
    bare &= ~np.roll(words.among((",",)), 1)  # "it posted a profit, up 27%"
    graph.relabel(phrases[bare[word]], Role.PRT)
    outer = phrases[bare[word] | (graph.role[phrases] == Role.PP) & ~graph.has(Role.POBJ, Role.PCOMP)[word]]
    verb = graph.lookup(graph.dep[outer], graph.head[outer])
    inner = graph.where(Role.PP)
    inner = inner[verb[graph.head[inner]] > 0]
    graph.rehang(inner, verb[graph.head[inner]])
    particles = graph.where(Role.PRT)
    graph.relabel(particles[~words.among(WORDS["particles"], graph.dep[particles])], Role.ADV)


def _rates(graph: Graph) -> None:
    """In "raise it to 40 cents a share" the argument is the cents, though parsers may take the share."""
    words = graph.words
    edges = graph.where(Role.OBJ, Role.POBJ)
    edges = edges[words.among(("a", "an", "per"), graph.dep[edges] - 1)]
    amount = words.neighbour(graph.dep[edges], -2)
    money = words.among(WORDS["currencies"] | WORDS["currency_codes"] | WORDS["magnitudes"], amount) | (
        words.pos[amount] == Pos.NUMBER
    )
    money &= (amount > graph.head[edges]) & ~words.among(("cent",), graph.dep[edges])
    money &= ~graph.is_a(Role.OBJ, Role.POBJ, Role.RECIPIENT)[amount]
    graph.redirect(edges[money], amount[money])
    # Where the cents have their place already, the share has none.
    unit = np.flatnonzero(words.among(WORDS["units"]))
    priced = words.among(WORDS["currencies"] | WORDS["currency_codes"], words.neighbour(unit, -2))
    unit = unit[priced & words.among(("a", "an"), unit - 1)]
    edges = graph.where(Role.SUBJ, Role.OBJ, Role.POBJ, Role.NPADV)
    graph.relabel(edges[graph.marked(unit)[graph.dep[edges]]], Role.OTHER)


def _amounts(graph: Graph) -> None:
    """ "Sales rose 2%" has an object, as in RASP. And the pieces of "$300m" are one argument, not two."""
    words = graph.words
    edges = graph.where(Role.NPADV)
    verb, amount = graph.head[edges], graph.dep[edges]
    extent = words.among(WORDS["percent"] | {"cent", "point"}, amount) & graph.has(Role.NUM)[amount]
    graph.relabel(
        edges[
            extent & (amount > verb) & (words.pos[verb] == Pos.VERB) & ~graph.has(Role.OBJ)[verb] & ~graph.passive[verb]
        ],
        Role.OBJ,
    )

    edges = graph.where(Role.OBJ, Role.POBJ, Role.RECIPIENT)
    numeric = words.are(Pos.NUMBER) | words.among(WORDS["symbols"] | WORDS["magnitudes"])
    edges = edges[numeric[graph.dep[edges]]]
    owner, piece = graph.lookup(graph.dep[edges], graph.head[edges]), graph.dep[edges]
    second, third = words.neighbour(piece, 1), words.neighbour(piece, 2)
    graph.relabel(
        edges[numeric[second] & ((owner[second] == owner[piece]) | (owner[third] == owner[piece]))], Role.NONE
    )


def _passives(graph: Graph) -> None:
    words = graph.words
    participle = words.shape == Shape.VBN
    # The last auxiliary decides: "has been sold" is passive and "has sold" is not.
    last = graph.last(*graph.pairs(Role.AUX))
    graph.passive |= participle & words.among(("be", "get"), last) & (words.shape[last] != Shape.VBZ)
    graph.passive |= participle & words.among(("be",), last) & ~graph.has(Role.OBJ)
    reduced = graph.is_a(Role.ACL, Role.ADVCL, Role.XCOMP, Role.PRED)
    graph.passive |= participle & reduced & (last == 0) & ~graph.has(Role.SUBJ) & ~graph.is_a(Role.CONJ)
    # Taggers often take the participle of "a firm called Acme" for a past tense.
    graph.passive |= (words.shape == Shape.VBD) & graph.is_a(Role.ACL) & ~graph.has(Role.SUBJ, Role.OBJ, Role.NPADV)
    graph.passive &= words.are(Pos.VERB) & ~words.among(("be",)) & (words.shape != Shape.VBG)


def _quotations(graph: Graph) -> None:
    words = graph.words
    graph.relabel(graph.where(Role.QUOTE), Role.CCOMP)
    speech = words.among(VERBS["speech"])
    clauses = graph.where(Role.CCOMP)
    before = clauses[graph.dep[clauses] < graph.head[clauses]]
    # spaCy calls the first of two clauses joined by a comma a complement of the second.
    thinking = words.among(VERBS["questioning"] | VERBS["object_raising"]) & ~_filled(graph)
    graph.relabel(before[~(speech | thinking | words.among(VERBS["informing"]))[graph.head[before]]], Role.OTHER)
    # "'No,' said Smith": what looks like the object is the speaker.
    quoted = graph.marked(graph.head[before]) | np.roll(words.among(CLOSING_QUOTES), 1) & one_of(
        words.shape, (Shape.VBD, Shape.VBZ, Shape.UNKNOWN)
    )
    inverted = speech & ~graph.has(Role.SUBJ) & quoted & ~graph.is_a(Role.CONJ)
    objects = graph.where(Role.OBJ)
    graph.relabel(objects[inverted[graph.head[objects]]], Role.SUBJ)


def _split_infinitives(graph: Graph) -> None:
    """Make one clause of "for us to go" and of "what to do", which may come as a noun and an infinitive."""
    words = graph.words
    phrases = graph.where(Role.PP)
    verb, preposition = graph.head[phrases], graph.dep[phrases]
    inner = graph.child(Role.XCOMP, Role.ADVCL)[verb]
    awaited = words.among(("for",), preposition) & graph.infinitive[inner] & (inner > preposition)
    awaited &= words.among(VERBS["for_infinitive"] | VERBS["impersonal_infinitive"], verb) & ~graph.has(Role.OBJ)[verb]
    graph.relabel(phrases[awaited], Role.NONE)
    graph.marker[inner[awaited]] = Marker.FOR
    subjects = graph.where(Role.SUBJ)
    graph.relabel(subjects[graph.marked(inner[awaited])[graph.head[subjects]]], Role.NONE)
    graph.share(preposition[awaited], inner[awaited], (Role.POBJ,), Role.SUBJ)

    objects = graph.where(Role.OBJ, Role.POBJ)
    inner = graph.child(Role.ACL)[graph.dep[objects]]
    asked = words.among(WORDS["what"], graph.dep[objects]) & graph.infinitive[inner] & (inner != graph.head[objects])
    objects, inner = objects[asked], inner[asked]
    what = graph.dep[objects]
    graph.redirect(objects, inner)
    graph.relabel(objects, np.where(graph.role[objects] == Role.OBJ, Role.XCOMP, Role.PCOMP))
    graph.add(inner, what, Role.OBJ)


def _small_clauses(graph: Graph) -> None:
    """In "we expect sales to fall" and "it made her angry", the inner subject is the outer object."""
    words = graph.words
    clauses = graph.where(Role.CCOMP)
    verb, inner = graph.head[clauses], graph.dep[clauses]
    subject = graph.child(Role.SUBJ)[inner]
    bare = one_of(words.shape[inner], (Shape.VB, Shape.VBP, Shape.UNKNOWN)) & ~graph.has(Role.AUX)[inner]
    bare &= words.among(VERBS["causative"] | VERBS["helping"], verb)
    untensed = (~finite(graph) | ~words.are(Pos.VERB, Pos.MODAL))[inner] | bare
    untensed &= (graph.marker[inner] == Marker.NONE) & (inner > verb) & (words.pos[verb] == Pos.VERB)
    predicated = (subject > 0) | (words.pos[inner] == Pos.VERB) | words.are(Pos.ADJ)[inner] & graph.has(Role.OBJ)[verb]
    graph.relabel(clauses[untensed & predicated], Role.XCOMP)
    raised = untensed & (subject > verb) & ~graph.has(Role.OBJ)[verb]
    graph.passive[inner[raised & (words.shape[inner] == Shape.VBN) & ~graph.has(Role.AUX, Role.OBJ)[inner]]] = True
    graph.share(inner[raised], verb[raised], (Role.SUBJ,), Role.OBJ)


def _run_on_clauses(graph: Graph) -> None:
    """A bare clause after an object is a complement of few verbs; elsewhere the parser has run two together."""
    words = graph.words
    clauses = graph.where(Role.CCOMP)
    verb, inner = graph.head[clauses], graph.dep[clauses]
    takes_both = words.among(VERBS["informing"] | VERBS["psychological"] | VERBS["speech"], verb)
    run_on = _filled(graph)[verb] & (graph.marker[inner] == Marker.NONE) & (inner > verb) & ~takes_both
    graph.relabel(clauses[run_on], Role.OTHER)


def _predicates(graph: Graph) -> None:
    words = graph.words
    complements = graph.where(Role.XCOMP, Role.PRED)
    verbal = words.pos[graph.dep[complements]] == Pos.VERB
    adverbial = np.where(words.pos[graph.dep[complements]] == Pos.ADV, Role.ADV, Role.PRED)
    graph.relabel(complements, np.where(verbal, Role.XCOMP, adverbial))
    objects = graph.where(Role.OBJ)
    verb = graph.head[objects]
    two = graph.has(Role.RECIPIENT)[verb]
    # Two objects that are not coordinated are a recipient and an object.
    first = graph.child(Role.OBJ)[verb]
    later = (graph.dep[objects] != first) & ~graph.is_a(Role.CONJ, Role.APPOS)[graph.dep[objects]]
    takes_two = words.among(VERBS["dative_to"] | VERBS["dative_for"] | VERBS["two_objects"] | VERBS["naming"])
    doubled = graph.marked(verb[later & (first > verb) & ~two & takes_two[verb]])[verb]
    graph.relabel(objects[doubled & (graph.dep[objects] == first)], Role.RECIPIENT)
    objects = graph.where(Role.OBJ)
    verb = graph.head[objects]
    names = words.among(VERBS["naming"] - VERBS["dative_for"] | VERBS["judging"] - VERBS["dative_for"])
    linking = words.among(("be", "become", "remain", "seem")) | names & (
        graph.has(Role.RECIPIENT) | graph.passive & graph.has(Role.SUBJ)
    )
    graph.relabel(
        objects[linking[verb] | words.are(Pos.ADJ)[graph.dep[objects]] & words.among(VERBS["linking"], verb)], Role.PRED
    )
    # In "there is a way", the subject follows the verb.
    subjects = graph.where(Role.SUBJ)
    graph.relabel(subjects[words.among(("there",), graph.dep[subjects])], Role.EXPL)
    existential = graph.child_among(("there",), Role.EXPL) & ~graph.has(Role.SUBJ)
    existential &= ~mostly_transitive(words)
    predicates = graph.where(Role.PRED, Role.OBJ)
    graph.relabel(predicates[existential[graph.head[predicates]]], Role.SUBJ)
    # UD calls the only object of "tell him that..." indirect.
    recipients = graph.where(Role.RECIPIENT)
    graph.relabel(recipients[~(graph.has(Role.OBJ) | graph.passive)[graph.head[recipients]]], Role.OBJ)


def _infinitives(graph: Graph) -> None:
    """After an object, an infinitive is a complement of the verbs listed, and otherwise states a purpose."""
    words = graph.words
    edges = graph.where(Role.XCOMP, Role.ADVCL)
    verb, inner = graph.head[edges], graph.dep[edges]
    lists = ("object_control", "object_raising", "subject_control", "badgering")
    selects = words.among(frozenset().union(*(VERBS[name] for name in lists)))
    transitive = (graph.has(Role.OBJ) | graph.passive)[verb] & (words.pos[verb] == Pos.VERB)
    plain = graph.infinitive[inner] & (graph.marker[inner] == Marker.NONE) & (inner > verb)
    asking = np.flatnonzero(words.among(WORDS["what"] | WORDS["how"]).take(graph.dep))
    asks = graph.marked(graph.head[asking[graph.dep[asking] < graph.head[asking]]])
    impersonal = graph.child_among(("it",), Role.SUBJ) & words.among(VERBS["psychological"] | {"take", "cost"})
    decided = plain & transitive & ~asks[inner] & ~impersonal[verb] & ~graph.has(Role.PRT)[verb]
    graph.relabel(edges[decided], np.where(selects[verb[decided]], Role.XCOMP, Role.ADVCL))
    # A parser that took a purpose for a complement gave it the object for its subject.
    purpose = graph.lookup(inner[decided & ~selects[verb]], graph.child(Role.OBJ)[verb[decided & ~selects[verb]]])
    subjects = graph.where(Role.SUBJ)
    graph.relabel(subjects[purpose[graph.head[subjects]] == graph.dep[subjects]], Role.NONE)
    awaited = graph.infinitive[inner] & (graph.marker[inner] == Marker.FOR) & words.among(VERBS["for_infinitive"], verb)
    graph.relabel(edges[awaited & ~transitive], Role.CCOMP)
