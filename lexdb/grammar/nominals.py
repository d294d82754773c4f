"""Nouns that name events, with the arguments that their verbs would have.

"The purchase of Beta by Acme" is an event of `purchase`: the by-phrase is its subject, and so the of-phrase is its
object. Where nothing settles it so, the verb's habits do. Shareholders approve far more often than they are approved,
so "the approval of shareholders" has a subject, and "the approval of the plan" an object.
"""

from dataclasses import dataclass

import numpy as np
import polars as pl

from lexdb.grammar.derivation import ROLES, Derivation, agent_nouns, derivation_of
from lexdb.grammar.graph import Graph, Marker, Role, either, matches
from lexdb.grammar.idioms import after_objects
from lexdb.grammar.lists import EVENTS, WORDS
from lexdb.grammar.words import Pos

_MOSTLY, _OFTEN, _SOMETIMES = 55, 25, 10  # percentages of a noun's uses
# How readily each position holds the subject of a transitive verb, and its object.
_AFTER_OF, _AS_POSSESSOR = (0.1, 1.0), (1.0, 0.3)
_AGENT, _THING, _EITHER = range(3)


@dataclass(frozen=True)
class Nominals:
    nouns: np.ndarray
    verbs: pl.Series
    arguments: np.ndarray  # a column for each: its noun, its head, its role, its preposition or 0, and if adjunct


class Candidates:
    """The nouns that have a verb. `kind` gives every word its place among `derivations`; the first is no noun's."""

    def __init__(self, graph: Graph) -> None:
        words = graph.words
        nouns = np.flatnonzero(words.are(Pos.NOUN) & ~words.among(WORDS["time"]))
        codes = words.lemma_code.take(nouns)
        examples = np.zeros(codes.max(initial=0) + 1, dtype=np.intp)
        examples[codes] = nouns
        used = np.flatnonzero(examples)
        found = list(map(derivation_of, words.lemma(examples[used]).to_list()))
        derived = np.array([own is not None for own in found], dtype=bool)
        self.derivations = [Derivation("", 0), *filter(None, found)]
        places = np.zeros(examples.size, dtype=np.intp)
        places[used] = derived.cumsum() * derived
        self.kind = np.zeros(words.size, dtype=np.intp)
        self.kind[nouns] = places.take(codes)
        self.marked = self.kind > 0

    def verbs(self, nouns: np.ndarray) -> pl.Series:
        return pl.Series([own.verb for own in self.derivations]).gather(self.kind[nouns])

    def each(self, field: str, nouns: np.ndarray) -> np.ndarray:
        return np.array([getattr(own, field) for own in self.derivations])[self.kind[nouns]]

    def among(self, verbs: frozenset[str]) -> np.ndarray:
        """For every word, whether it is a noun of one of these verbs."""
        return np.array([own.verb in verbs for own in self.derivations]).take(self.kind)

    def draw(self, nouns: np.ndarray, prepositions: pl.Series) -> np.ndarray:
        pairs = zip(self.kind[nouns].tolist(), prepositions.to_list(), strict=True)
        return np.array([word in self.derivations[kind].prepositions for kind, word in pairs], dtype=bool)


def dependents(graph: Graph, candidates: Candidates) -> np.ndarray:
    """The possessors and modifying nouns that may turn out to be arguments."""
    noun, dep = graph.pairs(Role.POSS, Role.COMPOUND)
    first, other = _bare_conjuncts(graph)
    return dep[(candidates.marked | graph.marked(first[candidates.marked[other]]))[noun]]


def find(graph: Graph, candidates: Candidates, names: np.ndarray, measures: np.ndarray) -> Nominals:
    """`names` marks the words that are names or quantities, and `measures` those that are quantities or times."""
    words, is_candidate = graph.words, candidates.marked
    noun, preposition = _phrases(graph, candidates)
    below = graph.child(Role.POBJ, Role.PCOMP)[preposition]
    plain = graph.has(Role.POBJ)[preposition] & ~measures[below]

    def phrase(chosen: np.ndarray) -> np.ndarray:
        return graph.lookup(noun[chosen], preposition[chosen])

    changes, mutual = (candidates.among(EVENTS[name]) for name in ("changing", "mutual"))
    of, by, between = (phrase(plain & words.among((word,), preposition)) for word in ("of", "by", "between"))
    inner = either(of, phrase(plain & changes[noun] & words.among(("in",), preposition)))
    by = either(by, between * mutual)
    own_phrase = candidates.draw(noun, words.lemma(preposition)) & ~words.among(
        WORDS["time"] | WORDS["calendar"], below
    )
    drawn = (
        own_phrase | words.among(("of",), preposition) | words.among(WORDS["governed"], preposition) & ~measures[below]
    )
    possessor, compound = (_modifier(graph, role, is_candidate, measures) for role in (Role.POSS, Role.COMPOUND))
    clause = _complements(graph, is_candidate)

    nouns = np.flatnonzero(is_candidate)
    event, content = (candidates.each(field, nouns) for field in ("event", "content"))
    has_phrase = (phrase(drawn) > 0)[nouns]
    governs = has_phrase | (inner + by + clause > 0)[nouns]
    gerund = words.matching("ing$", nouns) & (of[nouns] > 0) & ~words.written(".*s$", nouns)
    suffixed = (candidates.verbs(nouns) != words.lemma(nouns)).to_numpy()
    holder = graph.parent(Role.OBJ)
    supported = words.among(EVENTS["supporting"] | EVENTS["undergoing"], holder[nouns])
    qualified = governs | supported | (possessor + compound > 0)[nouns]
    is_event = (event >= _MOSTLY) & (qualified | ~graph.is_a(Role.COMPOUND, Role.AMOD)[nouns])
    # "Her claim" and "the call for help" have the syntax of their verbs, as "her name" and "the list of guests" do not.
    verbal = (
        suffixed
        | (event >= _SOMETIMES)
        | (candidates.each("prepositions", nouns) != frozenset())
        | (by + clause > 0)[nouns]
    )
    is_event |= (event + content >= _MOSTLY) & qualified & verbal
    is_event |= (event >= _OFTEN) & np.where(
        suffixed | changes[nouns], qualified, governs | supported | (possessor[nouns] > 0)
    )
    is_event |= (event >= _SOMETIMES) & (phrase(own_phrase)[nouns] > 0)
    is_event |= (event > 0) & (gerund | (by[nouns] > 0))
    # "In turn", "in addition": a set phrase.
    is_event &= ~(words.among(EVENTS["set_phrases"], nouns) & words.are(Pos.PREP)[nouns - 1] & (of[nouns] == 0))
    nouns, supported = nouns[is_event], supported[is_event]

    kinds = np.select([names, words.among(agent_nouns() | WORDS["personal"])], [_EITHER, _AGENT], _THING)
    kinds[words.among(("it", "its", "they", "their"))] = _EITHER
    counts = candidates.each("roles", nouns).reshape(-1, 2, len(ROLES) // 2)
    counts = np.concatenate([counts, counts.sum(axis=1, keepdims=True)], axis=1)

    def acts(kind: np.ndarray, weights: tuple[float, float]) -> np.ndarray:
        alone, subj, obj = counts[np.arange(nouns.size), kind].T
        return alone + weights[0] * subj > weights[1] * obj

    of_noun = graph.child(Role.POBJ)[inner[nouns]]
    owner, part = possessor[nouns], compound[nouns]
    owners = np.where(names[owner] | words.among(WORDS["possessives"] - {"its"}, owner), _AGENT, kinds[owner])
    intransitive = acts(np.full(nouns.size, _EITHER), (0.0, 1.0))
    has_by, has_owner = by[nouns] > 0, owner > 0
    of_acts = acts(kinds[of_noun], _AFTER_OF) & ~has_by & (intransitive | ~has_owner) & (of_noun > 0)
    of_object = (of_noun > 0) & ~of_acts
    owner_acts = has_owner & ~has_by & ~of_acts & (of_object | (part > 0) | acts(owners, _AS_POSSESSOR))
    owner_object = has_owner & ~owner_acts & ~of_object & ~of_acts
    has_subject, has_object = has_by | of_acts | owner_acts, of_object | owner_object
    completed = has_object | has_phrase[is_event] | (clause[nouns] > 0)
    part_acts = ~has_subject & np.where(has_object, kinds[part] != _THING, acts(kinds[part], _AFTER_OF))
    part_acts |= ~has_subject & completed & (kinds[part] == _AGENT)
    part_object = ~part_acts & ~has_object & ~(intransitive & has_subject)
    has_subject, has_object = has_subject | part_acts & (part > 0), has_object | part_object & (part > 0)
    undergoes = words.among(EVENTS["undergoing"], holder[nouns])
    lent = holder[nouns] * (supported & np.where(undergoes, ~has_object, ~has_subject))

    rows = [
        _below(graph, nouns, by[nouns], Role.POBJ, Role.SUBJ),
        _below(graph, nouns, inner[nouns], Role.POBJ, np.where(of_acts, Role.SUBJ, Role.OBJ)),
        _below(graph, nouns, lent, Role.SUBJ, np.where(undergoes, Role.OBJ, Role.SUBJ)),
        _joined(graph, nouns, owner * (owner_acts | owner_object), np.where(owner_acts, Role.SUBJ, Role.OBJ)),
        _joined(graph, nouns, part * (part_acts | part_object), np.where(part_acts, Role.SUBJ, Role.OBJ)),
        np.stack([nouns, clause[nouns], 0 * nouns + Role.CCOMP])[:, clause[nouns] > 0],
    ]
    core = np.concatenate(rows, axis=1)
    other = np.flatnonzero(graph.marked(nouns)[noun] & (preposition != inner[noun]) & (preposition != by[noun]))
    governor, governed = graph.pairs(Role.POBJ, Role.PCOMP)
    own, edge = matches(preposition[other], governor)
    other = other[own]
    others = [noun[other], governed[edge], 0 * other + Role.PP, preposition[other], ~drawn[other]]
    return Nominals(nouns, candidates.verbs(nouns), np.concatenate([np.pad(core, ((0, 2), (0, 0))), others], axis=1))


def _phrases(graph: Graph, candidates: Candidates) -> tuple[np.ndarray, np.ndarray]:
    """Nouns and their prepositions. In "made a bid for Beta" the phrase is the noun's, wherever else it hangs."""
    noun, preposition = graph.pairs(Role.PP)
    kept = candidates.marked[noun] & (preposition > noun)
    edges, verb, objects = after_objects(graph)
    near = candidates.marked[objects] & (graph.head[edges] == verb) & (graph.dep[edges] == objects + 1)
    objects = objects[near]
    objects = objects[
        candidates.draw(objects, graph.words.lemma(objects + 1)) | graph.words.among(("of",), objects + 1)
    ]
    noun, preposition = np.append(noun[kept], objects), np.append(preposition[kept], objects + 1)
    noun, preposition = _past_objects(graph, candidates, noun, preposition)
    # "The purchase and sale of shares": bare nouns share what follows the last of them, wherever it hangs.
    first, other = _bare_conjuncts(graph)
    leader = either(graph.lookup(other, first), np.arange(graph.words.size))
    shared = np.flatnonzero(graph.marked(first)[leader[noun]] & (preposition > graph.last(first, other)[leader[noun]]))
    members = np.unique(np.append(first, other))
    members = members[candidates.marked[members] & ~graph.marked(noun)[members]]
    member, own = matches(leader[members], leader[noun[shared]])
    return np.append(noun, members[member]), np.append(preposition, preposition[shared[own]])


def _past_objects(
    graph: Graph, candidates: Candidates, noun: np.ndarray, preposition: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The same with those that a parser hangs on the object, as in "the sale of Beta to Gamma", or on the verb."""
    words, holder = graph.words, graph.parent(Role.PP)
    of = words.among(("of",), preposition)
    owner, inner = noun[of], graph.child(Role.POBJ)[preposition[of]]
    after = either(graph.child(Role.PP)[inner], words.neighbour(inner, 1))
    other = holder[after]
    free = (inner > 0) & (after > inner) & (other > 0) & (other != owner) & ~graph.passive[other]
    drawn = candidates.draw(owner, words.lemma(after)) & ~candidates.draw(other, words.lemma(after))
    kept = free & (drawn | words.among(("by",), after) & (candidates.each("event", other) < _MOSTLY))
    return np.append(noun, owner[kept]), np.append(preposition, after[kept])


def _bare_conjuncts(graph: Graph) -> tuple[np.ndarray, np.ndarray]:
    """The first of each list of nouns, and those others that have no determiner or modifying noun of their own."""
    first, other = graph.pairs(Role.CONJ)
    kept = ~graph.is_a(Role.CONJ)[first] & ~graph.has(Role.DET, Role.POSS, Role.COMPOUND)[other]
    kept &= graph.words.pos[first] == Pos.NOUN
    return first[kept], other[kept]


def _modifier(graph: Graph, role: int, is_candidate: np.ndarray, measures: np.ndarray) -> np.ndarray:
    """For every word, its last possessor or modifying noun. "Last year's sale" has none."""
    words = graph.words
    noun, dep = graph.pairs(role)
    if role == Role.POSS:  # "their purchase and sale"
        first, other = _bare_conjuncts(graph)
        pair, own = matches(first, noun)
        noun, dep = np.append(noun, other[pair]), np.append(dep, dep[own])
    kept = is_candidate[noun] & (dep < noun) & ~measures[dep] & ~words.among(WORDS["time"], dep)
    if role == Role.COMPOUND:
        kept &= words.are(Pos.NOUN, Pos.NAME)[dep]
    return graph.last(noun[kept], dep[kept])


def _complements(graph: Graph, is_candidate: np.ndarray) -> np.ndarray:
    """For every word, the verb of its clause, as in "the decision to sell" and "the claim that it sold"."""
    noun, verb = graph.pairs(Role.ACL, Role.CCOMP, Role.XCOMP)
    kept = is_candidate[noun] & (verb > noun) & (graph.infinitive[verb] | (graph.marker[verb] == Marker.THAT))
    return graph.lookup(noun[kept], verb[kept])


def _below(graph: Graph, nouns: np.ndarray, givers: np.ndarray, given: int, roles: int | np.ndarray) -> np.ndarray:
    """Rows of noun, argument and role, for each giver's dependents."""
    chosen, (head, dep) = np.flatnonzero(givers), graph.pairs(given)
    wanted = graph.marked(givers)[head]
    own, edge = matches(givers[chosen], head[wanted])
    return np.stack([nouns[chosen[own]], dep[wanted][edge], (0 * nouns + roles)[chosen[own]]])


def _joined(graph: Graph, nouns: np.ndarray, deps: np.ndarray, roles: np.ndarray) -> np.ndarray:
    """The same for these words and their conjuncts."""
    conjuncts = _below(graph, nouns, deps, Role.CONJ, roles)
    return np.concatenate([np.stack([nouns, deps, roles])[:, deps > 0], conjuncts[:, conjuncts[1] < conjuncts[0]]], 1)
