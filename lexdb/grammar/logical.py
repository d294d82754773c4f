"""From surface relations to logical arguments.

In "the shares that were bought and sold by banks", nothing in the parse links "sold" to "shares".
Here the second verb takes the first one's subject, "that" gives way to its noun, and the passive is
undone: "banks" is the subject and "shares" the object of both verbs.
"""

import numpy as np

from lexdb.grammar.graph import Graph, Marker, Role, either, matches
from lexdb.grammar.lists import EVENTS, VERBS, WORDS
from lexdb.grammar.selection import USUALLY, mostly_transitive
from lexdb.grammar.selection import transitive as has_objects
from lexdb.grammar.words import Pos, Shape, one_of

_DEEPEST = 5  # verbs in a chain of control or coordination
_SUBJECTS = (Role.SUBJ, Role.CSUBJ)
_NOMINALS = (Role.SUBJ, Role.OBJ, Role.RECIPIENT, Role.POBJ)


def resolve(graph: Graph) -> None:
    """Fill in shared, relativised and controlled arguments. The voice is left as it is."""
    _flatten_coordination(graph)
    transitive = mostly_transitive(graph.words)
    _share_between_conjuncts(graph, transitive)
    _resolve_relatives(graph, transitive)
    _resolve_under_nouns(graph)
    _resolve_control(graph, transitive)
    for roles in ((Role.PP,), _NOMINALS):
        edges = graph.where(*roles)
        first, other = graph.pairs(Role.CONJ)
        edges = edges[graph.marked(first)[graph.dep[edges]]]
        edge, pair = matches(graph.dep[edges], first)
        alike = graph.words.pos[other[pair]] != Pos.VERB
        alike &= ~graph.words.among(("not",), graph.child(Role.ADV)[other[pair]])  # "it bought Beta, not Gamma"
        alike &= (graph.words.pos[other[pair]] == Pos.PREP) == (roles == (Role.PP,))
        graph.add(graph.head[edges[edge[alike]]], other[pair[alike]], graph.role[edges[edge[alike]]])
    graph.tidy()


def undo_passives(graph: Graph, measures: np.ndarray) -> None:
    """A passive's subject becomes its object, and its by-phrase, unless that is a measure, its subject."""
    phrases = graph.where(Role.PP)
    verb, by = graph.head[phrases], graph.dep[phrases]
    noun = graph.child(Role.POBJ)[by]
    agents = phrases[graph.passive[verb] & graph.words.among(("by",), by) & (noun > 0) & ~measures[noun]]
    subjects = graph.where(*_SUBJECTS)
    subjects = subjects[graph.passive[graph.head[subjects]]]
    verb = graph.head[subjects]
    # "The plan was talked about": the subject belongs to the stranded preposition.
    stranded = _stranded(graph)[verb]
    nominal = np.select([stranded > 0, graph.has(Role.OBJ)[verb]], [Role.POBJ, Role.RECIPIENT], Role.OBJ)
    clausal = graph.role[subjects] == Role.CSUBJ
    graph.relabel(subjects, np.where(clausal, Role.CCOMP, nominal))
    graph.rehang(subjects, np.where(clausal, verb, either(stranded, verb)))
    graph.relabel(agents, Role.NONE)
    graph.share(graph.dep[agents], graph.head[agents], (Role.POBJ,), Role.SUBJ)
    graph.tidy(*_NOMINALS, Role.CCOMP)


def _stranded(graph: Graph) -> np.ndarray:
    """For every word, the preposition right after it that has no object, or 0."""
    verb, preposition = graph.pairs(Role.PP)
    empty = ~graph.has(Role.POBJ, Role.PCOMP, Role.PP, Role.CONJ)[preposition] & (preposition == verb + 1)
    return graph.lookup(verb[empty], preposition[empty])


def _flatten_coordination(graph: Graph) -> None:
    """spaCy chains conjuncts. Link each to the first as well as to the one before."""
    before = graph.parent(Role.CONJ).copy()
    conjuncts = np.flatnonzero(graph.is_a(Role.CONJ))
    first = before[conjuncts]
    for _ in range(_DEEPEST):
        before[conjuncts] = either(before[before[conjuncts]], before[conjuncts])
    further = before[conjuncts] != first
    graph.add(before[conjuncts[further]], conjuncts[further], Role.CONJ)


def _share_between_conjuncts(graph: Graph, transitive: np.ndarray) -> None:
    words = graph.words
    first, other = graph.pairs(Role.CONJ)
    verbs = (words.pos[first] == Pos.VERB) & (words.pos[other] == Pos.VERB)
    first, other = first[verbs], other[verbs]
    bare = ~graph.has(Role.AUX)[other] & (~graph.has(*_SUBJECTS)[other] | (graph.child(Role.SUBJ)[other] < first))
    participle = one_of(words.shape[other], (Shape.VBN, Shape.UNKNOWN))
    graph.passive[other[bare & participle & graph.passive[first] & ~graph.has(Role.OBJ)[other]]] = True
    # "They bought and sold shares": only verbs side by side share what follows them.
    adjacent = bare & (other - first <= 2)
    first, other = first[adjacent], other[adjacent]
    for giver, taker in ((other, first), (first, other)):
        lacks = ~graph.has(Role.OBJ, Role.CCOMP, Role.XCOMP)[taker] & transitive[taker] & ~graph.passive[taker]
        lacks &= graph.child(Role.OBJ)[giver] > other
        graph.share(giver[lacks], taker[lacks], (Role.OBJ,))
        verb, preposition = graph.pairs(Role.PP)
        agent = graph.lookup(verb[words.among(("by",), preposition)], preposition[words.among(("by",), preposition)])
        lacks = graph.passive[giver] & graph.passive[taker] & (agent[giver] > other) & (agent[taker] == 0)
        graph.add(taker[lacks], agent[giver[lacks]], Role.PP)


def _resolve_relatives(graph: Graph, transitive: np.ndarray) -> None:
    words = graph.words
    antecedent = graph.parent(Role.RELCL).copy()
    first, other = graph.pairs(Role.CONJ)
    antecedent[other] = either(antecedent[other], antecedent[first])
    for roles in ((Role.XCOMP,), (Role.PP,)):  # "which he tried to buy", "in which"
        outer, inner = graph.pairs(*roles)
        antecedent[inner] = either(antecedent[inner], antecedent[outer])
    edges = graph.where(*_NOMINALS)
    noun = antecedent[graph.head[edges]]
    pronouns = words.among(WORDS["relative"], graph.dep[edges]) & (noun > 0) & (graph.dep[edges] > noun)
    pronouns &= graph.dep[edges] <= graph.head[edges] + (graph.role[edges] == Role.POBJ)
    graph.redirect(edges[pronouns], noun[pronouns])

    noun, verb = graph.pairs(Role.RELCL)
    # The clause has no gap if its noun, or "whose" or "where", has been found a place in it.
    placed = graph.marked(graph.dep[edges[graph.dep[edges] == antecedent[graph.head[edges]]]])[noun]
    asks = words.among(WORDS["how"] | {"whose"})
    gap = ~placed & ~graph.marked(graph.head[asks[graph.dep]])[verb]
    subject = either(graph.child(Role.SUBJ)[verb], verb * graph.infinitive[verb])  # "a thing to do" needs none
    gap &= ~words.among(("whose",), graph.child(Role.POSS, Role.DET)[subject])
    graph.add(verb[gap & (subject == 0)], noun[gap & (subject == 0)], Role.SUBJ)
    gap &= (subject > 0) & ~words.among(WORDS["time"] | WORDS["circumstance"], noun)
    noun, verb = noun[gap], either(graph.child(Role.XCOMP)[verb[gap]], verb[gap])
    stranded = _stranded(graph)[verb]
    open_object = ~graph.has(Role.OBJ, Role.CCOMP)[verb] & ~graph.passive[verb] & transitive[verb]
    found = (stranded > 0) | open_object
    graph.add(either(stranded, verb)[found], noun[found], np.where(stranded[found] > 0, Role.POBJ, Role.OBJ))

    noun, verb = graph.pairs(Role.ACL)
    participial = ~graph.has(Role.SUBJ)[verb] & ~graph.infinitive[verb] & (words.pos[noun] != Pos.VERB)
    # UD hangs the gerund of "the policy of selling" on the noun, whose subject that is not.
    participial &= ~words.among(WORDS["prepositions"], graph.child(Role.MARK)[verb])
    graph.add(verb[participial], noun[participial], Role.SUBJ)


def _resolve_under_nouns(graph: Graph) -> None:
    """In "Acme's plan to sell" and "Acme has plans to sell", Acme sells. In "shares to sell", the shares are sold."""
    words = graph.words
    noun, verb = graph.pairs(Role.ACL)
    plain = graph.infinitive[verb] & (graph.marker[verb] == Marker.NONE)
    preposition, gerund = graph.pairs(Role.PCOMP)
    noun, verb = np.append(noun[plain], graph.parent(Role.PP)[preposition]), np.append(verb[plain], gerund)
    unfilled = ~graph.has(*_SUBJECTS)[verb] & words.are(Pos.NOUN, Pos.PRONOUN)[noun] & words.are(Pos.VERB)[verb]
    noun, verb = noun[unfilled], verb[unfilled]
    controls = words.among(EVENTS["controlling"], noun)
    owner = graph.child(Role.POSS)[noun]
    named = controls & words.are(Pos.NOUN, Pos.NAME)[owner]
    graph.add(verb[named], owner[named], Role.SUBJ)
    holder = graph.parent(Role.OBJ)[noun]
    held = controls & ~named & words.among(EVENTS["supporting"] - {"give"} | {"announce"}, holder)
    graph.share(holder[held], verb[held], (Role.SUBJ,))
    gap = ~controls & graph.infinitive[verb] & ~words.among(WORDS["time"] | WORDS["circumstance"], noun)
    gap &= ~graph.child_among(WORDS["how"], Role.ADV)[verb]  # "no idea how to pay"
    graph.add(verb[gap & graph.passive[verb]], noun[gap & graph.passive[verb]], Role.SUBJ)
    gap &= ~(graph.has(Role.OBJ, Role.CCOMP, Role.XCOMP, Role.PRED) | graph.passive)[verb]
    stranded = _stranded(graph)[verb]
    gap &= (stranded > 0) | has_objects(words, USUALLY, verb)
    graph.add(either(stranded, verb)[gap], noun[gap], np.where(stranded[gap] > 0, Role.POBJ, Role.OBJ))


def _resolve_control(graph: Graph, transitive: np.ndarray) -> None:
    """A verb without a subject takes that of the verb above or before it, or that verb's object."""
    words = graph.words
    edges = graph.where(Role.XCOMP, Role.PRED, Role.ADVCL, Role.CONJ, Role.PCOMP)
    outer, inner, role = graph.head[edges], graph.dep[edges], graph.role[edges]
    outer = np.where(role == Role.PCOMP, graph.parent(Role.PP)[outer], outer)
    predicate = words.are(Pos.VERB) | words.among(("ought",)) | words.are(Pos.ADJ) & graph.has(Role.XCOMP)
    kept = predicate[outer] & predicate[inner] & (graph.marker[inner] != Marker.FOR)
    kept &= (role != Role.ADVCL) | graph.infinitive[inner] | graph.passive[inner] | (words.shape[inner] == Shape.VBG)
    # Whoever acts in "it was sold to raise cash" or "she suggested leaving", it is not the subject.
    kept &= ~(graph.passive[outer] & (role == Role.ADVCL) & graph.infinitive[inner])
    kept &= ~(
        (role == Role.XCOMP)
        & words.among(VERBS["arbitrary_gerund"] | {"be"}, outer)
        & ~graph.has(Role.OBJ)[outer]
        & ~graph.passive[outer]
    )
    # In "fuel is easy to obtain", the subject of the adjective is the object of the verb.
    tough = words.among(WORDS["tough"]) & words.are(Pos.ADJ)
    tough = (tough | tough[graph.child(Role.PRED)])[outer] & graph.infinitive[inner] & (role != Role.CONJ)
    holder = either(graph.parent(Role.PRED)[outer], outer)
    gap = tough & transitive[inner] & ~(graph.has(Role.OBJ, Role.CCOMP, Role.XCOMP) | graph.passive)[inner]
    gap &= ~words.among(("it",), graph.child(Role.SUBJ)[holder])
    graph.share(holder[gap], inner[gap], (Role.SUBJ,), Role.OBJ)
    outer, inner, role = outer[kept & ~tough], inner[kept & ~tough], role[kept & ~tough]
    by_object = graph.has(Role.OBJ)[outer] & ~words.among(VERBS["subject_control"] | VERBS["spending"], outer)
    adverbial = words.among(WORDS["adverbial_prepositions"])
    by_object &= (role == Role.XCOMP) | (role == Role.PCOMP) & ~adverbial[graph.parent(Role.PCOMP)[inner]]
    for _ in range(_DEEPEST):
        has_subject = graph.has(*_SUBJECTS)
        ready = np.flatnonzero(~has_subject[inner] & (by_object | graph.has(Role.SUBJ)[outer]))
        if not ready.size:
            break
        for given, chosen in ((Role.OBJ, ready[by_object[ready]]), (Role.SUBJ, ready[~by_object[ready]])):
            graph.share(outer[chosen], inner[chosen], (given,), Role.SUBJ)
