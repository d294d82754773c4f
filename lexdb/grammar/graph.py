"""One set of relations for every parser: a graph over the words of a batch.

It follows RASP's scheme, told apart more finely. The lexical verb heads its clause and "be" is a
verb. A preposition heads its phrase (PP), with its noun (POBJ) or clause (PCOMP) below it. The first
conjunct heads the others. "To", "that" and the passive are marks on the verb, not relations.
"""

import numpy as np

from lexdb.grammar.words import Words, one_of
from lexdb.labels import Labels, labelled


class Role:
    NONE, ROOT, SUBJ, CSUBJ, OBJ, RECIPIENT, PRED, PP, POBJ, PCOMP, XCOMP, CCOMP, QUOTE, PRT = range(14)
    AUX, MARK, ADV, NPADV, ADVCL, RELCL, ACL, AMOD, DET, POSS, NUM, COMPOUND, CONJ, APPOS = range(14, 28)
    EXPL, COP, CASE, OBL, OTHER = range(28, 33)
    ALL = range(33)


class Marker:
    NONE, THAT, WHETHER, IF, FOR, AS_IF, OTHER = range(7)


class Graph:
    """Edges are parallel arrays, in any order, but found several times as fast where those of a role lie together.

    Methods that return an array with an entry for every word say so.
    """

    def __init__(self, words: Words, head: np.ndarray, dep: np.ndarray, role: np.ndarray) -> None:
        self.words = words
        self.head, self.dep, self.role = head, dep, role
        self.passive = np.zeros(words.size, dtype=bool)
        self.infinitive = np.zeros(words.size, dtype=bool)  # marked by "to"
        self.marker = np.zeros(words.size, dtype=np.int8)

    def where(self, *roles: int) -> np.ndarray:
        """The indexes of the edges with one of these roles."""
        return one_of(self.role, roles).nonzero()[0]

    def pairs(self, *roles: int) -> tuple[np.ndarray, np.ndarray]:
        edges = self.where(*roles)
        return self.head.take(edges), self.dep.take(edges)

    def child(self, *roles: int) -> np.ndarray:
        """For every word, its first dependent in one of these roles, or 0."""
        return self.lookup(*self.pairs(*roles))

    def parent(self, *roles: int) -> np.ndarray:
        """For every word, its first head in one of these roles, or 0."""
        return self.lookup(*self.pairs(*roles)[::-1])

    def has(self, *roles: int) -> np.ndarray:
        """For every word, whether it has a dependent in one of these roles."""
        return self.marked(self.head.take(self.where(*roles)))

    def marked(self, words: np.ndarray) -> np.ndarray:
        """For every word, whether it is one of these."""
        found = np.zeros(self.words.size, dtype=bool)
        found[words] = True
        found[0] = False
        return found

    def lookup(self, keys: np.ndarray, values: np.ndarray) -> np.ndarray:
        """For every word, the least value given for it, or 0."""
        found = np.zeros(self.words.size, dtype=np.intp)
        found[keys] = values
        np.minimum.at(found, keys, values)
        found[0] = 0
        return found

    def last(self, keys: np.ndarray, values: np.ndarray) -> np.ndarray:
        """For every word, the greatest value given for it, or 0."""
        found = np.zeros(self.words.size, dtype=np.intp)
        np.maximum.at(found, keys, values)
        return found

    def entries(self, verbs: np.ndarray) -> Labels:
        """The lexicon's entry for each verb: `give`, or with its particle `give_up`."""
        words, particles = self.words, self.child(Role.PRT)[verbs]
        phrasal = np.flatnonzero(particles)
        joined = words.lemma(verbs[phrasal]) + "_" + words.lemma(particles[phrasal])
        return words.lemmas[verbs].replaced(phrasal, labelled(joined)).compact()

    def add(self, head: np.ndarray, dep: np.ndarray, role: int | np.ndarray) -> None:
        if head.size:
            self.head, self.dep = np.concatenate([self.head, head]), np.concatenate([self.dep, dep])
            self.role = np.concatenate([self.role, np.full(head.size, role, dtype=np.int8)])

    def share(self, giver: np.ndarray, taker: np.ndarray, given: tuple[int, ...], role: int | None = None) -> None:
        """Give each taker its giver's dependents in the given roles, under `role` if that is set."""
        if giver.size:
            edges = self.where(*given)
            edges = edges[self.marked(giver)[self.head[edges]]]
            pair, edge = matches(giver, self.head[edges])
            self.add(taker[pair], self.dep[edges[edge]], self.role[edges[edge]] if role is None else role)

    def tidy(self) -> None:
        """Drop deleted and repeated edges, and put the rest in order of role, head and dependent."""
        kept = (self.role != Role.NONE) & (self.head != self.dep) & (self.dep > 0)
        keys = np.sort(((self.role.astype(np.int64) << 56) | (self.head << 28) | self.dep)[kept])
        keys = keys[np.diff(keys, prepend=-1) != 0]
        self.head, self.dep, self.role = (keys >> 28) & (2**28 - 1), keys & (2**28 - 1), (keys >> 56).astype(np.int8)

    def mark(self, verbs: np.ndarray, markers: Labels) -> None:
        """Record the words that introduce these verbs' clauses."""
        markers = markers.compact()
        self.infinitive[verbs[markers.among(["to", "na"])]] = True
        kinds = {"to": Marker.NONE, "na": Marker.NONE, "that": Marker.THAT, "whether": Marker.WHETHER}
        kinds |= {"if": Marker.IF, "for": Marker.FOR}
        codes = np.array([kinds.get(marker, Marker.OTHER) for marker in markers.values.to_pylist()], dtype=np.int8)
        np.maximum.at(self.marker, verbs, codes[markers.codes])
        as_if = self.marked(verbs[markers.among(["as"])]) & self.marked(verbs[markers.among(["if", "though"])])
        self.marker[as_if] = Marker.AS_IF


def matches(left: np.ndarray, right: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The indexes of every pair of equal values: a join.

    >>> [side.tolist() for side in matches(np.array([7, 8]), np.array([8, 7, 8]))]
    [[0, 1, 1], [1, 0, 2]]
    """
    order = np.argsort(right, kind="stable")
    first = np.searchsorted(right[order], left)
    counts = np.searchsorted(right[order], left, side="right") - first
    within = np.arange(counts.sum()) - (counts.cumsum() - counts).repeat(counts)
    return np.arange(left.size).repeat(counts), order[first.repeat(counts) + within]


def either(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """The first word where there is one, else the second."""
    return np.where(first > 0, first, second)
