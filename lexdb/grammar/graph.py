"""One set of relations for every parser: a graph over the words of a batch.

It follows RASP's scheme, told apart more finely. The lexical verb heads its clause and "be" is a
verb. A preposition heads its phrase (PP), with its noun (POBJ) or clause (PCOMP) below it. The first
conjunct heads the others. "To", "that" and the passive are marks on the verb, not relations.
"""

from collections.abc import Callable, Sequence

import numpy as np
import polars as pl

from lexdb.base.columns import among
from lexdb.grammar.words import Words


class Role:
    NONE, ROOT, SUBJ, CSUBJ, OBJ, RECIPIENT, PRED, PP, POBJ, PCOMP, XCOMP, CCOMP, QUOTE, PRT = range(14)
    AUX, MARK, ADV, NPADV, ADVCL, RELCL, ACL, AMOD, DET, POSS, NUM, COMPOUND, CONJ, APPOS = range(14, 28)
    EXPL, COP, CASE, OBL, OTHER = range(28, 33)
    ALL = range(33)


class Marker:
    NONE, THAT, WHETHER, IF, FOR, AS_IF, OTHER = range(7)


class Graph:
    """Edges are parallel arrays, `head`, `dep` and `role`, which only the graph's own methods change.

    So it can keep the edges of each role, and its answers about them, until that role is touched.
    Methods that return an array with an entry for every word say so.
    """

    def __init__(self, words: Words, head: np.ndarray, dep: np.ndarray, role: np.ndarray) -> None:
        self.words = words
        self.passive = np.zeros(words.size, dtype=bool)
        self.infinitive = np.zeros(words.size, dtype=bool)  # marked by "to"
        self.marker = np.zeros(words.size, dtype=np.int8)
        self._head, self._dep, self._role = head, dep, role  # may grow to have room beyond the last edge
        self._show(role.size)
        order = np.argsort(role, kind="stable")
        self._of_role = np.split(order, role.take(order).searchsorted(np.array(Role.ALL[1:], dtype=np.int8)))
        self._answers: dict[tuple[str, tuple[int, ...]], np.ndarray] = {}

    @staticmethod
    def joined(words: Words, parts: Sequence[tuple["Graph", np.ndarray]]) -> "Graph":
        """What each graph says of the words marked as its own. A role's edges lie together, to be quicker to read."""
        edges = [(np.empty(0, np.intp), np.empty(0, np.intp), np.empty(0, np.int8))]
        for part, own in parts:
            kept = part.where(*Role.ALL[1:])
            kept = kept.compress(own.take(part.dep).take(kept))
            edges.append((part.head.take(kept), part.dep.take(kept), part.role.take(kept)))
        graph = Graph(words, *map(np.concatenate, zip(*edges, strict=True)))
        for part, own in parts:
            graph.passive |= part.passive & own
            graph.infinitive |= part.infinitive & own
            graph.marker |= part.marker * own
        return graph

    def _show(self, size: int) -> None:
        self.head, self.dep, self.role = (_read_only(column[:size]) for column in (self._head, self._dep, self._role))

    def where(self, *roles: int) -> np.ndarray:
        """The indexes of the edges with one of these roles."""
        return np.concatenate([self._of_role[role] for role in sorted(roles)])

    def pairs(self, *roles: int) -> tuple[np.ndarray, np.ndarray]:
        edges = self.where(*roles)
        return self.head.take(edges), self.dep.take(edges)

    def child(self, *roles: int) -> np.ndarray:
        """For every word, its first dependent in one of these roles, or 0."""
        return self._kept("child", roles, lambda: self.lookup(*self.pairs(*roles)))

    def parent(self, *roles: int) -> np.ndarray:
        """For every word, its first head in one of these roles, or 0."""
        return self._kept("parent", roles, lambda: self.lookup(*self.pairs(*roles)[::-1]))

    def child_among(self, lemmas: frozenset[str] | tuple[str, ...], *roles: int) -> np.ndarray:
        """For every word, whether its first dependent in one of these roles has one of these lemmas."""
        heads = self.head.take(self.where(*roles))
        return self.marked(heads.compress(self.words.among(lemmas, self.child(*roles).take(heads))))

    def has(self, *roles: int) -> np.ndarray:
        """For every word, whether it has a dependent in one of these roles."""
        if len(roles) > 1:
            return self.has(roles[0]) | self.has(*roles[1:])
        return self._kept("has", roles, lambda: self.marked(self.head.take(self._of_role[roles[0]])))

    def is_a(self, *roles: int) -> np.ndarray:
        """For every word, whether it is a dependent in one of these roles."""
        if len(roles) > 1:
            return self.is_a(roles[0]) | self.is_a(*roles[1:])
        return self._kept("is_a", roles, lambda: self.marked(self.dep.take(self._of_role[roles[0]])))

    def _kept(self, question: str, roles: tuple[int, ...], answer: Callable[[], np.ndarray]) -> np.ndarray:
        if (question, roles) not in self._answers:
            self._answers[question, roles] = _read_only(answer())
        return self._answers[question, roles]

    def _touched(self, roles: np.ndarray) -> set[int]:
        """Forget the answers about these roles."""
        touched = set(np.bincount(roles).nonzero()[0].tolist())
        self._answers = {asked: found for asked, found in self._answers.items() if touched.isdisjoint(asked[1])}
        return touched

    def marked(self, words: np.ndarray) -> np.ndarray:
        """For every word, whether it is one of these."""
        found = np.zeros(self.words.size, dtype=bool)
        found[words] = True
        found[0] = False
        return found

    def lookup(self, keys: np.ndarray, values: np.ndarray) -> np.ndarray:
        """For every word, the least value given for it, or 0."""
        found, values = np.zeros(self.words.size, dtype=np.int32), values.astype(np.int32)
        found[keys] = values
        np.minimum.at(found, keys, values)
        found[0] = 0
        return found

    def last(self, keys: np.ndarray, values: np.ndarray) -> np.ndarray:
        """For every word, the greatest value given for it, or 0."""
        found = np.zeros(self.words.size, dtype=np.intp)
        np.maximum.at(found, keys, values)
        return found

    def entries(self, verbs: np.ndarray) -> pl.Series:
        """The lexicon's entry for each verb: `give`, or with its particle `give_up`."""
        words, particles = self.words, self.child(Role.PRT)[verbs]
        phrasal = np.flatnonzero(particles > 0)
        joined = words.lemma(verbs[phrasal]) + "_" + words.lemma(particles[phrasal])
        return words.lemma(verbs).scatter(phrasal, joined)

    def relabel(self, edges: np.ndarray, role: int | np.ndarray) -> None:
        """Give these edges, each named once, another role. `Role.NONE` deletes them."""
        moved = (self.role.take(edges) != role).nonzero()[0]
        if not moved.size:
            return
        before = self.role.take(edges.take(moved))
        self._role[edges] = role
        for old in self._touched(before):
            self._of_role[old] = self._of_role[old].compress(self.role.take(self._of_role[old]) == old)
        self._file(edges.take(moved))

    def rehang(self, edges: np.ndarray, head: int | np.ndarray) -> None:
        self._head[edges] = head
        self._touched(self.role.take(edges))

    def redirect(self, edges: np.ndarray, dep: np.ndarray) -> None:
        self._dep[edges] = dep
        self._touched(self.role.take(edges))

    def reverse(self, edges: np.ndarray) -> None:
        self._head[edges], self._dep[edges] = self.dep[edges], self.head[edges]
        self._touched(self.role.take(edges))

    def add(self, head: np.ndarray, dep: np.ndarray, role: int | np.ndarray) -> None:
        first, end = self.role.size, self.role.size + head.size
        if end > self._role.size:
            room = head.size + end // 4
            self._head, self._dep, self._role = (np.pad(c, (0, room)) for c in (self.head, self.dep, self.role))
        self._head[first:end], self._dep[first:end], self._role[first:end] = head, dep, role
        self._show(end)
        self._file(np.arange(first, end))

    def _file(self, edges: np.ndarray) -> None:
        roles = self.role.take(edges)
        for new in self._touched(roles):
            self._of_role[new] = np.concatenate([self._of_role[new], edges.compress(roles == new)])

    def share(self, giver: np.ndarray, taker: np.ndarray, given: tuple[int, ...], role: int | None = None) -> None:
        """Give each taker its giver's dependents in the given roles, under `role` if that is set."""
        if giver.size:
            edges = self.where(*given)
            edges = edges.compress(self.marked(giver).take(self.head.take(edges)))
            pair, edge = matches(giver, self.head[edges])
            self.add(taker[pair], self.dep[edges[edge]], self.role[edges[edge]] if role is None else role)

    def tidy(self, *roles: int) -> None:
        """Delete the loops and repeats among the edges of these roles, and list the rest by head and dependent."""
        for role in roles or Role.ALL[1:]:
            edges = self._of_role[role]
            head, dep = self.head.take(edges), self.dep.take(edges)
            keys = (head * self.words.size + dep) * ((head != dep) & (dep > 0))  # 0 for those that lead nowhere
            order = np.argsort(keys, kind="stable")
            self._of_role[role] = edges = edges.take(order)
            self.relabel(edges.compress(np.diff(keys.take(order), prepend=0) == 0), Role.NONE)

    def mark(self, verbs: np.ndarray, markers: pl.Series) -> None:
        """Record the words that introduce these verbs' clauses."""
        self.infinitive[verbs[among(markers, ["to", "na"])]] = True
        kinds = {"to": Marker.NONE, "na": Marker.NONE, "that": Marker.THAT, "whether": Marker.WHETHER}
        kinds |= {"if": Marker.IF, "for": Marker.FOR}
        codes = markers.replace_strict(kinds, default=Marker.OTHER, return_dtype=pl.Int8)
        np.maximum.at(self.marker, verbs, codes.to_numpy())
        as_if = self.marked(verbs[among(markers, ["as"])]) & self.marked(verbs[among(markers, ["if", "though"])])
        self.marker[as_if] = Marker.AS_IF


def _read_only(array: np.ndarray) -> np.ndarray:
    array.flags.writeable = False
    return array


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


def first_true(conditions: Sequence[np.ndarray]) -> np.ndarray:
    """For each row, which condition is the first to hold, or -1. `np.select` takes several times as long.

    >>> first_true([np.array([False, True, False]), np.array([True, True, False])]).tolist()
    [1, 0, -1]
    """
    left = np.zeros(conditions[0].size, dtype=np.int8)  # of the conditions, from the one that holds
    for n, holds in enumerate(conditions):
        np.maximum(left, holds * np.int8(len(conditions) - n), out=left)
    return (len(conditions) + 1 - left) * (left > 0) - 1


def either(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """The first word where there is one, else the second."""
    return np.where(first > 0, first, second)
