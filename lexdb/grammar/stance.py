"""What a sentence says of whether an event took place: its negation, its modal, and the verb that embeds it.

In "Acme may not buy or sell, but denies leaving", only "buy" has "may" and "not" below it. "Sell" is a bare
infinitive joined by "or", so it shares both. "Denies" has a tense of its own, and shares neither. "Leaving" is under
"deny", and is not itself negated: each of the three says what stands in the sentence, and none draws a conclusion.
"""

import numpy as np
import polars as pl

from lexdb.grammar.clauses import finite
from lexdb.grammar.derivation import derivation_of
from lexdb.grammar.graph import Graph, Marker, Role, either
from lexdb.grammar.lists import EVENTS, WORDS
from lexdb.grammar.words import Pos, Shape, one_of

_CLIPPED = {"ca": "can", "wo": "will", "'ll": "will", "ll": "will", "'d": "would", "d": "would", "sha": "shall"}
_CLIPPED |= {"cannot": "can"}
_MODIFIERS = (Role.ADV, Role.DET, Role.AMOD, Role.NPADV, Role.AUX, Role.MARK, Role.NUM, Role.OTHER)


class Stance:
    """Arrays with an entry for every word, read from logical relations. `selected` marks argument prepositions."""

    def __init__(self, graph: Graph, selected: np.ndarray) -> None:
        self._graph, words = graph, graph.words
        self._first = either(graph.parent(Role.CONJ), np.arange(words.size))
        self._conjuncts = np.flatnonzero(graph.is_a(Role.CONJ))
        self._before = graph.last(*graph.pairs(Role.CONJ)[::-1])[self._conjuncts]
        self._joiner = self._conjunctions()
        # A verb with a subject of its own begins a new clause.
        own_subject = graph.last(*graph.pairs(Role.SUBJ, Role.OBJ))[self._conjuncts]
        subject = np.where(graph.passive, graph.child(Role.OBJ), graph.child(Role.SUBJ))[self._conjuncts]
        self._dependent = ~((self._before < subject) & (subject < self._conjuncts) & (own_subject > 0))
        self.negated, self._modal, self._under = self._negated(), self._modals(), self._embedders(selected)

    def modal(self, events: np.ndarray) -> pl.Series:
        return self._graph.words.lemma(self._modal[events]).replace(_CLIPPED | {"": None})

    def under(self, events: np.ndarray) -> pl.Series:
        """A noun goes by its verb, if it has one: "the failure to buy" is under `fail`."""
        above = self._under[events]
        names, nouns = self._graph.entries(above), np.flatnonzero(self._graph.words.pos[above] == Pos.NOUN)
        verbs = [getattr(derivation_of(noun), "verb", noun) for noun in names.gather(nouns)]
        return names.scatter(nouns, pl.Series(verbs, dtype=pl.String)).replace("", None)

    def _conjunctions(self) -> np.ndarray:
        """The word that joins each conjunct: the last before it, or in a list the one that closes the list."""
        joining = np.append(0, np.flatnonzero(self._graph.words.among(WORDS["conjunctions"])))
        place = joining.searchsorted(self._conjuncts) - 1
        following = joining.take(place + 1, mode="clip")
        closes = following < self._graph.last(*self._graph.pairs(Role.CONJ))[self._first[self._conjuncts]]
        return np.where(joining[place] > self._before, joining[place], following * closes)

    def _joined_by(self, *conjunctions: str) -> np.ndarray:
        return self._graph.words.among(conjunctions, self._joiner)

    def _in_one_verb_group(self) -> np.ndarray:
        """Whether each conjunct comes under the auxiliaries of the one before, as in "has bought and sold"."""
        graph, shape, other = self._graph, self._graph.words.shape, self._conjuncts
        auxiliary = graph.child(Role.AUX)[other]
        opening = shape[either(auxiliary, other)]
        untensed = (opening == Shape.VB) | (auxiliary == 0) & one_of(opening, (shape[self._before], Shape.UNKNOWN))
        untensed |= (auxiliary == 0) & (opening == Shape.VBP) & (shape[self._before] == Shape.VB)
        untensed |= (auxiliary == 0) & (other - self._before <= 2)
        modal = graph.words.are(Pos.MODAL)[auxiliary]
        return self._dependent & untensed & ~modal & (graph.infinitive[other] <= graph.infinitive[self._before])

    def _passed_on(self, values: np.ndarray, takes: np.ndarray) -> np.ndarray:
        """Each of these conjuncts that has no value gets that of the one before it."""
        taker, giver = self._conjuncts[takes], self._before[takes]
        while (lacking := (values[taker] == 0) & (values[giver] != 0)).any():
            values[taker[lacking]] = values[giver[lacking]]
        return values

    def _negated(self) -> np.ndarray:
        graph, words = self._graph, self._graph.words
        negator = words.among(EVENTS["negators"] | {"cannot"}) & ~np.roll(words.among(EVENTS["restrictors"]), -1)
        negator &= ~(np.roll(words.among(("or",)), 1) & np.roll(words.among(("whether",)), 2))
        no = words.among(("no",))
        lasting = words.among(EVENTS["lasting"]) & np.roll(no, 1) & ~np.roll(words.among(("than",)), -1)
        head, dep = graph.pairs(*_MODIFIERS)
        candidate = (negator | lasting | no | words.among(("neither", "nor"))).take(dep)
        head, dep = head.compress(candidate), dep.compress(candidate)
        coordinating = words.among(("neither", "nor"), dep) & (dep < head)
        # After a verb that is not "be" or "have", "not" belongs to what follows: "it sold not Beta but Gamma".
        placed = (dep < head) | (dep == head + 1) & ~words.are(Pos.NOUN, Pos.NAME, Pos.DET)[words.neighbour(dep, 1)]
        placed |= words.among(("be", "have", "do", "need", "dare"), head) | words.among(("nowhere",), dep)
        denied = graph.marked(head[(negator[dep] | lasting[dep]) & placed | coordinating])
        denied[self._conjuncts[self._joined_by("nor")]] = True

        comparative = np.roll(words.among(("than",)), -2)  # "no fewer than five"
        negative = denied & ~words.are(Pos.VERB) | graph.marked(head[(no & ~comparative)[dep] & (dep < head)])
        negative |= words.among(EVENTS["negative_pronouns"]) & ~np.roll(words.among(("but",)), -1)
        negative &= ~words.are(Pos.VERB)
        for roles in ((Role.AUX,), (Role.ADV,)):  # "not" may hang on the auxiliary, or on the "yet" of "not yet"
            verb, below = graph.pairs(*roles)
            bears = denied[below] & (below < verb) & words.are(Pos.VERB)[verb]
            denied[verb[bears]] = True
        verb, predicate = graph.pairs(Role.PRED)
        denied[verb[negative[predicate] & words.among(("be",), verb)]] = True
        gerund = graph.parent(Role.PCOMP)
        denied |= words.among(("without",), gerund)

        alternative = self._joined_by("or", "nor")
        grouped = self._in_one_verb_group() & (alternative | graph.has(Role.AUX)[self._first[self._conjuncts]])
        grouped &= alternative | self._joined_by("and") & (words.shape[self._conjuncts] != Shape.VBD)
        denied = self._passed_on(denied, grouped & ~graph.infinitive[self._conjuncts] | grouped & alternative)
        return np.where(words.are(Pos.VERB), denied | self._with_argument(negative), negative)

    def _with_argument(self, negative: np.ndarray) -> np.ndarray:
        """Verbs with such a subject or object, unless they only borrow it: "nobody who bought wants to sell"."""
        graph = self._graph
        verb, noun = graph.pairs(Role.SUBJ, Role.OBJ, Role.RECIPIENT)
        # "It sold shares but no bonds" is a sale.
        kept = negative[noun] & negative[self._first[noun]]
        verb, noun = verb[kept], noun[kept]
        top = self._first[verb]
        borrows = graph.is_a(Role.XCOMP, Role.PCOMP, Role.PRED) | graph.is_a(Role.ADVCL) & ~finite(graph)
        borrowed = borrows[top] | (graph.parent(Role.RELCL, Role.ACL)[top] == noun)
        return graph.marked(verb[(noun > verb) | ~borrowed])

    def _modals(self) -> np.ndarray:
        graph, words = self._graph, self._graph.words
        is_modal = words.are(Pos.MODAL) | words.among(WORDS["modals"] - {"'d"})
        verb, auxiliary = graph.pairs(Role.AUX)
        kept = is_modal[auxiliary] & ~(words.among(("'d", "d"), auxiliary) & (words.shape[verb] == Shape.VBN))
        kept |= is_modal[auxiliary] & graph.passive[verb]
        modal = graph.lookup(verb[kept], auxiliary[kept])
        ought = graph.parent(Role.XCOMP)
        return self._passed_on(either(modal, ought * words.among(("ought",), ought)), self._in_one_verb_group())

    def _embedders(self, selected: np.ndarray) -> np.ndarray:
        """The word whose complement each verb is, and the verb whose object each noun is."""
        graph, words = self._graph, self._graph.words
        verbs = np.flatnonzero(words.are(Pos.VERB))
        preposition, infinitive = graph.parent(Role.PCOMP)[verbs], graph.infinitive[verbs]
        governor, above = graph.parent(Role.PP)[preposition], graph.parent(Role.XCOMP, Role.CCOMP)[verbs]
        word = either(above, governor * (selected[preposition] | (words.pos[governor] == Pos.ADJ)))
        word *= one_of(words.pos[word], (Pos.VERB, Pos.ADJ)) & (infinitive | ~words.among(("be",), word))
        noun = either(either(above, graph.parent(Role.ACL)[verbs]), governor)
        stated = graph.marker[verbs] == Marker.THAT
        noun *= (words.pos[noun] == Pos.NOUN) & (
            stated | words.among(EVENTS["controlling"], noun) & (infinitive | (governor > 0))
        )
        clausal = graph.lookup(verbs, either(word * ~words.among(("ought",), word), noun))
        clausal = self._passed_on(clausal, np.ones(self._conjuncts.size, dtype=bool))
        return np.where(words.are(Pos.VERB), clausal, graph.parent(Role.OBJ))
