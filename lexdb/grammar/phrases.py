"""How far each word's phrase reaches."""

import numpy as np

from lexdb.grammar.graph import Graph, Role

_IN_NO_PHRASE = (Role.NONE, Role.ROOT, Role.CONJ, Role.OTHER)
_ONLY_IN_CLAUSES = (Role.APPOS, Role.RELCL, Role.ACL, Role.SUBJ, Role.ADVCL, Role.MARK)
_IN_NOUN_PHRASES = [role for role in Role.ALL if role not in (*_IN_NO_PHRASE, *_ONLY_IN_CLAUSES)]
_DEEPEST = 40


class Extents:
    """Made from the surface relations, before any word has been given a second head."""

    def __init__(self, graph: Graph) -> None:
        self._words = graph.words
        outermost = np.tile(np.arange(graph.words.size), (2, 1))
        self._outermost = []  # for noun phrases and for clauses: every word's first and last dependent, or itself
        for roles in (_IN_NOUN_PHRASES, _ONLY_IN_CLAUSES):
            head, dep = graph.pairs(*roles)
            outermost = outermost.copy()
            np.minimum.at(outermost[0], head, dep)
            np.maximum.at(outermost[1], head, dep)
            self._outermost.append(outermost)

    def of(self, heads: np.ndarray, clausal: np.ndarray, governors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The first and last word of each head's noun phrase or clause, which never holds its governor."""
        ends = np.tile(heads, (2, 1))
        for outermost, chosen in zip(self._outermost, (~clausal, clausal), strict=True):
            for steps, end in zip(outermost, ends, strict=True):
                moving = np.flatnonzero(chosen)
                for _ in range(_DEEPEST):
                    further = steps.take(end.take(moving))
                    moved = further != end.take(moving)
                    end[moving] = further
                    if not (moving := moving.compress(moved)).size:
                        break
        first, last = ends
        first = np.where((first <= governors) & (governors < heads), governors + 1, first)
        last = np.where((last >= governors) & (governors > heads), governors - 1, last)
        return first, last - ((last > heads) & self._words.among(("'s", "'"), last))
