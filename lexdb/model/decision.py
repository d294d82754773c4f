"""An argument's type, from what is believed of it, what its corpus says of its head, and what its slot takes.

Stored arguments and new text are both typed here, whichever method made the run. First the most specific node of the
ontology that is likely is chosen, and then perhaps one of the corpus's own types under it. The types of Liakata &
Pulman's method all lie under the root, so for them the second step does everything.
"""

from dataclasses import dataclass

import numpy as np
import polars as pl

from lexdb.base.columns import among, index_in
from lexdb.grammar.lists import WORDS
from lexdb.model.beliefs import FAMILIES, Beliefs, corrected, normalised, shifted, with_twins_joined
from lexdb.model.classifier import classifier
from lexdb.model.ontology import ONTOLOGY
from lexdb.model.preferences import Model

_FLOOR = 0.002  # no evidence rules a node out
USUAL_SAY, _CORRECTING_SAY = 0.35, 0.55  # the corpus's share in a belief; and more, so far as it contradicts it
_SLOT_SAY, _SLOT_FLOOR = 0.1, 0.3  # little, as the encoder has seen the verb too
_PRONOUN_STRAYS = 0.15  # how often "it" stands for something unlike what its slot's nouns do
_TRUTH_BITS = 5.0  # what being right is worth, beside the bits that an answer carries
_UNEXPECTED = 0.02  # the weight of types that a slot is not known to take
_PEOPLE, _CLAUSE = ONTOLOGY.below("Person"), ONTOLOGY.below("Proposition")


@dataclass(frozen=True)
class Decision:
    """`types` are nodes of the model's tree. `nodes` are probabilities over the ontology."""

    types: np.ndarray
    confidence: np.ndarray
    nodes: np.ndarray
    known: np.ndarray  # the corpus has the head


def corpus_say(usual: np.ndarray, told: np.ndarray) -> np.ndarray:
    return USUAL_SAY + _CORRECTING_SAY * np.abs((usual - told) @ FAMILIES).sum(axis=1) / 2


def decide(model: Model, rows: pl.DataFrame, beliefs: Beliefs | None, by_slot: np.ndarray) -> Decision:
    """`rows` are as `described`, with `filler`; `beliefs` are of its nouns; `by_slot` is P(type | slot) for each."""
    noun, fixed = rows["noun"].to_numpy(), rows["fixed"].fill_null(-1).to_numpy()
    terms = index_in(rows["term"], model.terms["term"])
    expected = model.to_ontology(by_slot)
    nodes = np.zeros_like(expected)
    nodes[fixed >= 0, fixed[fixed >= 0]] = 1
    vague = ~noun & (fixed < 0)
    nodes[vague] = _of_pronouns(expected[vague], among(rows["head"].filter(vague), WORDS["neuter"]))
    if beliefs:
        shares = model.to_ontology(model.type_shares[None]) + 1e-4
        favoured = ((expected[noun] / shares + _SLOT_FLOOR) / (1 + _SLOT_FLOOR)).clip(None, 20) ** _SLOT_SAY
        found = normalised(_with_corpus(model, beliefs, terms[noun]) * favoured)
        found[beliefs.open] = with_twins_joined(found[beliefs.open])
        nodes[noun] = found
    nodes[nodes.sum(axis=1) == 0, 0] = 1
    truth = nodes @ ONTOLOGY.under
    chosen = most_specific(truth * model.has_node)
    fillers = model.find_heads(rows["filler"])
    types = _refined(model, model.tree.nodes(ONTOLOGY.ids[chosen]), terms, fillers, by_slot)
    known = np.where(noun & model.has_node[1], terms, fillers) >= 0
    return Decision(types, truth[np.arange(chosen.size), chosen].clip(0, 1), nodes, known)


def most_specific(truth: np.ndarray) -> np.ndarray:
    """Of the nodes that are more likely true than not, the one that is expected to tell most."""
    bits = -np.log2((classifier().base_rates + 1e-4) @ ONTOLOGY.under).astype(np.float32)
    return np.where(truth > 0.5, truth * (bits + _TRUTH_BITS), 0).argmax(axis=1)


def _of_pronouns(expected: np.ndarray, neuter: np.ndarray) -> np.ndarray:
    """Where a slot takes little but people, "it" is something that the slot says nothing of."""
    nodes = expected * ~_CLAUSE * ~(neuter[:, None] & _PEOPLE)
    nodes /= nodes.sum(axis=1, keepdims=True) + _PRONOUN_STRAYS
    nodes[:, 0] += 1 - nodes.sum(axis=1)
    return nodes


def _with_corpus(model: Model, beliefs: Beliefs, terms: np.ndarray) -> np.ndarray:
    """A new name is judged by what the corpus has taught of names like it."""
    told = model.term_nodes(terms)
    say = np.append(model.terms["say"].to_numpy(), np.float32(0))[terms]
    new, lessons, nodes = (terms < 0) & beliefs.open, model.tables["lesson"], beliefs.nodes.copy()
    if lessons.height:
        nodes[~beliefs.open] = shifted(nodes[~beliefs.open], lessons)
    if lessons.height and beliefs.features.shape[1]:
        told[new] = corrected(nodes[new], beliefs.features[new], lessons)
        say[new] = corpus_say(nodes[new], told[new])
    floor, say = _FLOOR * (beliefs.open * say**2)[:, None], say[:, None]
    return (nodes + floor) ** (1 - say) * (told + _FLOOR * nodes + floor / 20) ** say


def _refined(
    model: Model, types: np.ndarray, terms: np.ndarray, fillers: np.ndarray, by_slot: np.ndarray
) -> np.ndarray:
    """The corpus's type under each node: the head's own; else, if the node holds no words itself, the likeliest."""
    tree = model.tree
    own = tree.nodes(np.append(model.terms["subtype"].fill_null(0).to_numpy(), 0)[terms])
    types = np.where((own >= 0) & (tree.parents[own] == types), own, types)
    below = model.induced & (tree.parents == np.arange(len(tree))[:, None]) & (model.type_shares == 0)[:, None]
    rows = np.flatnonzero(below.any(axis=1)[types])
    by_head = model.head_types(fillers[rows])
    evidence = np.where(by_head.any(axis=1, keepdims=True), by_head / model.type_shares.clip(1e-12), 1)
    types[rows] = (evidence * (by_slot[rows] + _UNEXPECTED * model.type_shares) * below[types[rows]]).argmax(axis=1)
    return types
