"""From CCG's predicate-argument dependencies to grammatical relations."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from lexdb.base.lists import word_lists
from lexdb.readers.ccg_category import Category
from lexdb.readers.rows import Edge, Word

EXTRACTORS = ("who", "whom", "which", "that", "what")
_PLACEHOLDER_TAGS = (None, "POS", "XX", "X", "_")
_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LCB-": "{", "-RCB-": "}", "-LSB-": "[", "-RSB-": "]"} | {
    "-LAB-": "<",
    "-RAB-": ">",
}
_VERBAL = ("dcl", "b", "ng", "pt", "pss", "q", "inv")
_AUXILIARIES = word_lists("lexdb.readers", "words.toml")


class Dependency(NamedTuple):
    """`argument` fills `slot` of the category of `functor`. Slot 0: the functor's clause modifies it."""

    functor: int
    slot: int
    argument: int


def to_relations(
    words: Sequence[Word], categories: Mapping[int, Category], dependencies: Iterable[Dependency]
) -> tuple[list[Word], list[Edge]]:
    """The words, with the class that their category implies where they have no tag, and their GRs."""
    edges = [
        edge
        for functor, slot, argument in dict.fromkeys(dependencies)
        for edge in _edges(functor, words[functor - 1].form.lower(), categories[functor], slot, argument)
    ]
    passives = [n for n, found in categories.items() if found.feature == "pss" and edges]
    tagged = any(word.tag not in _PLACEHOLDER_TAGS for word in words)
    words = [word._replace(form=_BRACKETS.get(word.form, word.form)) for word in words]
    if not tagged:
        words = [word._replace(tag=None, upos=_upos(categories.get(n))) for n, word in enumerate(words, 1)]
    return words, edges + [Edge(n, 0, "passive") for n in passives]


def _upos(category: Category | None) -> str | None:
    if category is None or category.atom != "S":
        return None
    return "VERB" if category.feature in _VERBAL else "ADJ" if category.feature == "adj" else None


def _edges(functor: int, form: str, category: Category, slot: int, argument: int) -> Iterator[Edge]:
    if slot == 0:
        yield Edge(argument, functor, "cmod" if category.feature == "dcl" else "xmod")
    elif not category.arguments:
        yield Edge(functor, argument, "conj")
    elif slot == category.modifies:
        determiner = category.atom == "NP" and category.arguments[0][1].atom == "N"
        yield Edge(argument, functor, "det" if determiner else "ncmod")
    elif category.modifies < slot <= len(category.arguments):
        wanted = category.arguments[slot - 1][1]
        if wanted.atom == "N" and form in EXTRACTORS:
            yield Edge(argument, functor, "det")
        elif wanted.atom in ("NP", "N"):
            yield Edge(functor, argument, _nominal_label(category, slot))
        elif wanted.atom == "PR":
            yield Edge(functor, argument, "ncmod", "prt")
        elif wanted.atom != "S":
            yield Edge(functor, argument, "iobj")
        elif wanted.arguments and form in _AUXILIARIES.get(wanted.feature or "", ()):
            yield Edge(argument, functor, "aux")
        else:
            yield Edge(functor, argument, "xcomp" if wanted.arguments and wanted.feature != "dcl" else "ccomp")


def _nominal_label(category: Category, slot: int) -> str:
    """Slots run against word order: of two objects, the last slot is the one next to the verb."""
    if category.atom != "S" or category.modifies or category.feature not in (*_VERBAL, "adj", "to"):
        return "dobj"
    nominal = [n for n, (_, argument) in enumerate(category.arguments, 1) if argument.shape == "N"]
    before = [n for n in nominal if category.arguments[n - 1][0] == "\\"]
    subject = before[0] if before else max(nominal, default=0)
    if slot == subject:
        return "ncsubj"
    return "obj2" if any(slot < n != subject for n in nominal) else "dobj"
