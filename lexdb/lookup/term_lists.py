"""A term list as one edit: the types that it adds, parents first, and the type of each term."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from lexdb.base.errors import LexdbError, harmless, printable
from lexdb.lookup.correcting import LONGEST_TERM, Change, Corrections, fresh_id, term_written, type_name
from lexdb.lookup.scope import type_among
from lexdb.model.edited_types import path_in
from lexdb.model.listed import identity
from lexdb.model.ontology import ROOT
from lexdb.readers.terms import Concept, Entry, TermList

_SHOWN = 6

log = logging.getLogger(__name__)


def imported(lexicon: Corrections, terms: TermList, parent: str | int | None) -> Change:
    found = _Import(lexicon, terms, parent)
    if terms.concepts:
        found.ontology()
    else:
        found.table()
    listed = list(found.terms.values())
    said = f"import {_counted(len(listed), 'term')} and {_counted(len(found.types), 'new type')}"
    named = (*(type_id for _, type_id in listed), *(row[2] for row in found.types))
    change = {"types": found.types, "terms": listed}
    return Change("import_terms", change, f"{said} from {printable(Path(terms.name).name)}", named)


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _some(names: Sequence[str]) -> str:
    return printable(", ".join(names[:_SHOWN]) + f" and {len(names) - _SHOWN:,} more" * (len(names) > _SHOWN))


class _Import:
    def __init__(self, lexicon: Corrections, source: TermList, parent: str | int | None) -> None:
        self._source, self._known = source, lexicon.types()
        self._top = type_among(self._known, ROOT if parent is None else parent).type_id
        self._ids = {own.name.casefold(): own.type_id for own in self._known}
        self._parents = {own.type_id: own.parent for own in self._known}
        self._taken = lexicon.used_ids()
        self.types: list[tuple[int, str, int, str | None]] = []
        self.terms: dict[tuple[str, bool], tuple[str, int]] = {}

    def _add(self, key: str, name: str, parent: int, gloss: str | None = None) -> int:
        self._taken.add(type_id := fresh_id(key, self._taken))
        self._ids[name.casefold()], self._parents[type_id] = type_id, parent
        self.types.append((type_id, name, parent, gloss))
        return type_id

    def _ordered(self, parents: Mapping[str, list[str]], lines: Mapping[str, int]) -> list[str]:
        try:
            return [key for key in TopologicalSorter(parents).static_order() if key in parents]
        except CycleError as error:
            circle = error.args[1]
            cause = f"these lie under each other: {_some(circle)}. Change the parent of one"
            raise self._source.fault(lines[circle[0]], "", cause) from None

    @contextmanager
    def _at(self, entry: Entry) -> Iterator[None]:
        try:
            yield
        except LexdbError as error:
            raise self._source.fault(entry.line, entry.text, str(error)) from None

    def _id_of(self, name: str) -> int:
        return self._ids.get(_folded(name)) or type_among(self._known, name).type_id

    def table(self) -> None:
        """A type that the lexicon has stays where it is."""
        firsts: dict[str, Entry] = {}
        for entry in self._source.entries:
            first = firsts.setdefault(_folded(entry.type), entry)
            if first.parent and entry.parent and _folded(first.parent) != _folded(entry.parent):
                cause = f"line {first.line} puts {entry.type} under {first.parent}. Give a type one parent"
                raise self._source.fault(entry.line, entry.text, cause)
            if entry.parent and not first.parent:
                firsts[_folded(entry.type)] = entry._replace(type=first.type)
        new = {key: entry for key, entry in firsts.items() if key not in self._ids and not key.isdigit()}
        lines = {key: entry.line for key, entry in new.items()}
        for key in self._ordered({key: [_folded(entry.parent)] for key, entry in new.items()}, lines):
            with self._at(entry := new[key]):
                self._add(key, type_name(entry.type), self._id_of(entry.parent) if entry.parent else self._top)
        if rootless := [entry.type for entry in new.values() if not entry.parent and self._top == ROOT]:
            log.warning("These types are new and have no parent, so they go under the root: %s.", _some(rootless))
        stay = []
        for entry in (entry for entry in firsts.values() if entry.parent):
            with self._at(entry):
                if self._id_of(entry.parent) not in path_in(self._parents, self._id_of(entry.type)):
                    stay.append(entry.type)
        if stay:
            log.warning("These types exist under other parents, and stay there: %s.", _some(stay))
        self._table_terms()

    def _table_terms(self) -> None:
        """Of two types for one term, one must lie under the other, and that one is taken."""
        firsts: dict[tuple[str, bool], Entry] = {}
        for entry in (entry for entry in self._source.entries if entry.term):
            with self._at(entry):
                term, type_id = term_written(entry.term), self._id_of(entry.type)
                key = identity(term)
                first, (_, other) = firsts.setdefault(key, entry), self.terms.get(key, (term, type_id))
                if other in path_in(self._parents, type_id):
                    self.terms[key], firsts[key] = (term, type_id), entry
                elif type_id not in path_in(self._parents, other):
                    raise LexdbError(f"line {first.line} gives '{first.term}' the type {first.type}. Keep one of them")

    def ontology(self) -> None:
        """Each concept is a type, under its first parent. Only one at the top is taken for a type of the same name."""
        concepts = {own.id: own for own in self._source.concepts if own.name}
        parents = {key: [above for above in own.parents if above in concepts][:1] for key, own in concepts.items()}
        ids: dict[str, int] = {}
        for key in self._ordered(parents, {key: own.line for key, own in concepts.items()}):
            ids[key] = self._type_for(concepts[key], ids[parents[key][0]] if parents[key] else None)
        tops = [name for _, name, parent, _ in self.types if parent == ROOT]
        if tops:
            log.warning("These types have no parent, so they go under the root: %s.", _some(tops))
        names = self._unambiguous([(own.name, ids[key]) for key, own in concepts.items()])
        synonyms = self._unambiguous([(term, ids[key]) for key, own in concepts.items() for term in own.synonyms])
        self.terms = synonyms | names

    def _type_for(self, concept: Concept, parent: int | None) -> int:
        plain = _plain(concept.name.translate(str.maketrans("[]|", "()/")))[:LONGEST_TERM]
        marked, above = f"{plain} ({_plain(concept.id).translate(str.maketrans('[]|', '()/'))})", parent or self._top
        same = self._ids.get(plain.casefold())
        if (again := fresh_id(concept.id, ())) in self._parents and self._parents[again] == above:
            return again  # from an earlier import
        if same and parent is None and above in path_in(self._parents, same):
            return same
        return self._add(concept.id, marked if same or plain.isdigit() else plain, above, _plain(concept.gloss) or None)

    def _unambiguous(self, terms: list[tuple[str, int]]) -> dict[tuple[str, bool], tuple[str, int]]:
        """A term that several concepts share gets the lowest type above them all."""
        found: dict[tuple[str, bool], tuple[str, int]] = {}
        for term, type_id in terms:
            if (key := identity(term := _plain(term)))[0] and len(term) <= LONGEST_TERM:
                other = path_in(self._parents, found.get(key, (term, type_id))[1])
                found[key] = term, next(n for n in path_in(self._parents, type_id) if n in other)
        return {key: own for key, own in found.items() if own[1] != ROOT}


def _plain(text: str) -> str:
    return " ".join(harmless(text).split())


def _folded(name: str) -> str:
    return " ".join(name.split()).casefold()
