"""Which events a user asks for, and those of the stored corpus."""

import logging
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any, NamedTuple

from psycopg.rows import dict_row

from lexdb.base import morphology
from lexdb.base.errors import LexdbError, NotFoundError, printable
from lexdb.base.events import Event
from lexdb.base.slots import slot_named
from lexdb.lookup.scope import Scope, type_among
from lexdb.store import queries

if TYPE_CHECKING:
    import polars as pl

ANY_SLOT = "any"
_FIRST_WITH_EVENTS = 5  # of the grammar's versions

Words = str | Iterable[str]

log = logging.getLogger(__name__)


class _Type(NamedTuple):
    type_id: int
    name: str
    parent: int | None


@dataclass(frozen=True)
class Query:
    """Every condition must hold. `types` and `heads` give each slot the values of which it must have one."""

    verbs: frozenset[str] | None = None
    sense: int | None = None
    types: Mapping[str, frozenset[str]] = field(default_factory=dict)
    heads: Mapping[str, frozenset[str]] = field(default_factory=dict)
    negated: bool | None = None
    modal: bool | None = None
    embedded: bool | None = None
    nominal: bool | None = None

    def admits(self, event: Event) -> bool:
        found = event.sense, event.negated, event.modal is not None, event.under is not None, event.nominal
        wanted = self.sense, self.negated, self.modal, self.embedded, self.nominal
        if self.verbs is not None and event.verb not in self.verbs:
            return False
        if any(own is not None and own != value for own, value in zip(wanted, found, strict=True)):
            return False

        def filled(slot: str, values: frozenset[str], *names: str) -> bool:
            own = (a for a in event.arguments if slot in (a.slot, ANY_SLOT))
            return any((getattr(a, name) or "").casefold() in values for a in own for name in names)

        return all(filled(*pair, "type") for pair in self.types.items()) and all(
            filled(*pair, "head", "text") for pair in self.heads.items()
        )


def query_of(
    table: Callable[[str], "pl.DataFrame"],
    verb: Words | None = None,
    verb_class: int | None = None,
    types: Mapping[str, Words] | None = None,
    heads: Mapping[str, Words] | None = None,
    **others: Any,
) -> Query:
    """From what a user types: "Bought" will do for a verb, and "object" or "to" for a slot."""
    if unknown := others.keys() - {own.name for own in fields(Query)[1:]}:
        raise LexdbError(f"events takes no '{printable(min(unknown))}'. docs/events.md lists its conditions.")
    named = _listed(verb or ())
    if others.get("sense") is not None and len(named) != 1:
        raise LexdbError("A sense's number counts within its verb. Give exactly one verb with it.")
    verbs = frozenset(entry for word in named for entry in _entries(word)) or None
    if verb_class is not None:
        members = frozenset(row["lemma"] for row in table("verb_member").to_dicts() if row["class_id"] == verb_class)
        if not members:
            raise NotFoundError(
                f"The lexicon has no class {printable(str(verb_class))}. See a verb's with: lexdb show VERB"
            )
        verbs = members if verbs is None else verbs & members

    def by_slot(given: Mapping[str, Words] | None, meant: Callable[[str], Iterable[str]]) -> dict[str, frozenset[str]]:
        return {
            slot if slot == ANY_SLOT else slot_named(slot) or "": frozenset(
                value.casefold() for word in _listed(words) for value in meant(word)
            )
            for slot, words in (given or {}).items()
        }

    return Query(
        verbs,
        types=by_slot(types, lambda name: _subtypes(table("semantic_type"), name)),
        heads=by_slot(heads, lambda word: [word]),
        **others,
    )


def _subtypes(types: "pl.DataFrame", typed: str) -> list[str]:
    """The names of a type and of all those below it."""
    known = [_Type(*row) for row in types.select(_Type._fields).rows()]
    found = [type_among(known, typed)]
    for above in found:
        found += [own for own in known if own.parent == above.type_id]
    return [own.name for own in found]


def _listed(words: Words) -> list[str]:
    return [words] if isinstance(words, str) else list(words)


def _entries(typed: str) -> list[str]:
    """A word that is a verb as it stands, such as "found" or "lay", is not taken for a form of another."""
    from lexdb.grammar.selection import known_verbs

    first, *particle = typed.lower().replace("_", " ").split() or [""]
    lemmas = [first] if not first or first in known_verbs() else [first, morphology.lemmatise(first, "VERB")]
    return ["_".join([lemma, *particle]) for lemma in lemmas]


def stored_events(scope: Scope, query: Query) -> Iterator[Event]:
    """In the order of the corpus. The cursor outlives its transaction, so the connection is free meanwhile."""
    sources = queries.run(scope.connection, "corpus.sources", corpus=scope.corpus.id)
    if any(source["grammar"] < _FIRST_WITH_EVENTS for source in sources):
        log.warning("Part of the corpus was stored without negation, modals and nouns. Run: lexdb reanalyse")
    values = {"corpus": scope.corpus.name, "verbs": None if query.verbs is None else sorted(query.verbs)}
    with scope.connection.cursor(f"events_{id(query)}", row_factory=dict_row, withhold=True) as cursor:
        cursor.itersize = 2_000
        cursor.execute(queries.statement("lookup.events"), values)
        yield from filter(query.admits, map(Event.of, cursor))
