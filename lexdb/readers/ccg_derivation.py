r"""From a CCG derivation to its dependencies, whichever parser wrote it.

Head flags and rule names differ between parsers, so only the categories are trusted. A constituent
carries its head words and the slots that still wait for a filler. Combining two fills the functor's
last slot with the other's heads; a modifier then hands over to what it modifies. Control and
relative clauses are left to the grammar, which resolves them for every format.

>>> derivation = Derivation()
>>> subject = derivation.leaf(Word("Profits"), "NP")
>>> verb = derivation.leaf(Word("rose"), r"S[dcl]\NP")
>>> _ = derivation.node("S[dcl]", [subject, verb])
>>> derivation.parse()[1]
[Edge(head=2, dep=1, label='ncsubj', subtype=None)]
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from lexdb.readers.batch import MAX_CONJUNCTS, MAX_SENTENCE_WORDS, TOO_MANY_CONJUNCTS
from lexdb.readers.ccg_category import Category, category
from lexdb.readers.ccg_relations import EXTRACTORS, Dependency, to_relations
from lexdb.readers.rows import Edge, MalformedError, Word

_PUNCTUATION = (",", ".", ";", ":", "LRB", "RRB", "LQU", "RQU", "``", "''")


@dataclass(frozen=True)
class Slot:
    """The lexical slots, as (word, slot), that one argument will fill."""

    owners: tuple[tuple[int, int], ...] = ()
    modifying: bool = False


@dataclass(frozen=True)
class Constituent:
    category: Category
    heads: tuple[int, ...]
    slots: tuple[Slot, ...] = ()
    conjunction: int = 0  # the word that will join this to a conjunct on its left
    raised: "Constituent | None" = None
    extracts: bool = False  # a wh-phrase, which fills the gap in the clause that it takes


class Derivation:
    """Built from the leaves up, left to right."""

    def __init__(self) -> None:
        self._words: list[Word] = []
        self._categories: dict[int, Category] = {}
        self._dependencies: list[Dependency] = []
        self._conjuncts = 0

    def parse(self) -> tuple[list[Word], list[Edge]]:
        return to_relations(self._words, self._categories, self._dependencies)

    def leaf(self, word: Word, written: str) -> Constituent:
        if len(self._words) == MAX_SENTENCE_WORDS:
            raise MalformedError(f"the sentence has more than {MAX_SENTENCE_WORDS:,} words")
        self._words.append(word)
        position, found = len(self._words), category(written)
        self._categories[position] = found
        numbers = range(max(found.modifies, 1), len(found.arguments) + 1)
        slots = tuple(Slot(((position, n),), n == found.modifies) for n in numbers)
        return Constituent(found, (position,), slots, extracts=word.form.lower() in EXTRACTORS)

    def node(self, written: str, children: Sequence[Constituent]) -> Constituent:
        parent = category(written)
        if len(children) == 1:
            return self._change_type(children[0], parent)
        if len(children) != 2:
            raise MalformedError(f"a {written} node has {len(children)} children")
        left, right = children
        marked = written.endswith("[conj]") or parent.shape == f"{right.category.shape}\\({right.category.shape})"
        if left.category.atom == "CONJ" or (left.category.atom in ",;" and marked):
            return replace(right, conjunction=left.heads[0])
        for mark, other in ((left, right), (right, left)):
            if mark.category.atom in _PUNCTUATION:
                return other if other.conjunction else self._change_type(other, parent)
        return replace(self._combine(left, right), category=parent)

    def _change_type(self, child: Constituent, parent: Category) -> Constituent:
        if parent.shape == child.category.shape:
            return replace(child, category=parent)
        if parent.modifies:
            slot = Slot(tuple((head, 0) for head in child.heads), modifying=True)
            return Constituent(parent, child.heads, (slot,))
        takes = parent.arguments[-1][1].arguments if parent.arguments else ()
        if takes and takes[-1][1].shape == child.category.shape:
            return Constituent(parent, child.heads, raised=child)
        return Constituent(parent, child.heads)

    def _combine(self, left: Constituent, right: Constituent) -> Constituent:
        if right.conjunction:
            heads = left.heads + right.heads
            if self._categories[right.conjunction].atom != "CONJ" and len(heads) == 2 and not left.slots:
                return left  # apposition: "Smith, the chairman"
            self._conjuncts += 1
            if self._conjuncts > MAX_CONJUNCTS:
                raise MalformedError(TOO_MANY_CONJUNCTS)
            self._dependencies += [Dependency(right.conjunction, 1, head) for head in heads]
            pairs = zip_longest(left.slots, right.slots, fillvalue=Slot())
            slots = tuple(Slot(a.owners + b.owners, a.modifying or b.modifying) for a, b in pairs)
            return Constituent(left.category, heads, slots)
        for passed in range(3):  # application, then composition that passes on one or two arguments
            for functor, slash, other in ((left, "/", right), (right, "\\", left)):
                if passed > len(other.category.arguments) or not functor.category.arguments:
                    continue
                direction, wanted = functor.category.arguments[-1]
                if direction == slash and wanted.shape == other.category.result(passed).shape:
                    kept = max(len(other.slots) - passed, 0)
                    done = self._apply(functor, replace(other, slots=other.slots[:kept]))
                    return replace(done, slots=done.slots + other.slots[kept:])
        return right if left.category.modifies else left

    def _apply(self, functor: Constituent, argument: Constituent) -> Constituent:
        if functor.raised:
            return self._apply(replace(argument, raised=None), functor.raised)
        if not functor.slots:
            return functor
        self._fill(functor.slots[-1], argument.heads)
        if functor.extracts and argument.slots and argument.category.atom == "S":
            self._fill(argument.slots[-1], functor.heads)
        if functor.slots[-1].modifying:
            return argument
        if functor.extracts and argument.category.atom == "N":  # "which cars"
            return replace(functor, heads=argument.heads, slots=functor.slots[:-1])
        return Constituent(functor.category, functor.heads, functor.slots[:-1])

    def _fill(self, slot: Slot, heads: Sequence[int]) -> None:
        self._dependencies += [Dependency(word, n, head) for word, n in slot.owners for head in heads]
