"""A corpus to ask about, and the reading of what users type for its words, frames and types."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any, Protocol, TypeVar
from unicodedata import normalize

from lexdb.base import morphology
from lexdb.base.errors import LexdbError, NotFoundError, printable
from lexdb.base.results import SemanticType
from lexdb.store import queries, runs
from lexdb.store.connection import Connection
from lexdb.store.corpora import Corpus
from lexdb.store.queries import Row


class _Named(Protocol):
    @property
    def type_id(self) -> int: ...
    @property
    def name(self) -> str: ...


Record = TypeVar("Record")
Type = TypeVar("Type", bound=_Named)
_SELDOM = 20
_MOST_ROWS = 100_000_000

log = logging.getLogger(__name__)


def record(kind: type[Record], row: Row, **more: Any) -> Record:
    return kind(**{name: tuple(value) if isinstance(value, list) else value for name, value in row.items()}, **more)


@dataclass(frozen=True)
class Scope:
    connection: Connection
    corpus: Corpus

    def ask(self, query: str, /, **values: Any) -> list[Row]:
        if any(isinstance(value, str) and printable(value) != value for value in values.values()):
            raise NotFoundError("No word holds control characters. Type it again.")
        if "limit" in values:
            if values["limit"] < 0:
                raise LexdbError(f"A limit cannot be {values['limit']}. Give the most results that you want.")
            values["limit"] = min(values["limit"], _MOST_ROWS)
        return queries.run(self.connection, f"lookup.{query}", corpus=self.corpus.name, **values)

    def records(self, kind: type[Record], query: str, /, **values: Any) -> tuple[Record, ...]:
        return tuple(record(kind, row) for row in self.ask(query, **values))

    def run(self, kind: str, number: int | None = None) -> int:
        """The current run of a kind, or the one numbered. Says so if the corpus has changed since."""
        if number is not None:
            return runs.numbered(self.connection, self.corpus, number, kind)["run"]
        run = runs.require_current(self.connection, self.corpus, kind)
        self.note_if_outdated(run)
        return run["id"]

    def note_if_outdated(self, run: Row | None) -> None:
        if run and run["revision"] < self.corpus.revision:
            log.warning(
                "Run %d is older than the corpus, which has changed since. To renew it, run: lexdb build",
                run["id"],
            )

    def entry(self, typed: str) -> Row:
        """The verb, lemma and count for "Bought" or "give up"."""
        first, *particle = normalize("NFC", typed).lower().replace("_", " ").split() or [""]
        exact = self.ask("entry", verb="_".join([first, *particle]))
        if exact and (
            exact[0]["count"] >= _SELDOM or not self.ask("unlemmatised", verb=exact[0]["verb"])[0]["unlemmatised"]
        ):
            return exact[0]
        lemma = morphology.lemmatise(first, "VERB") if first else ""
        found = self.ask("entry", verb="_".join([lemma, *particle])) or exact
        if found := found or ([] if particle else self.ask("entries", lemma=lemma)):
            return found[0]
        known = [row["verb"].replace("_", " ") for row in self.ask("commonest_verbs", limit=5000)]
        near = get_close_matches(" ".join([first, *particle]), known, 4, 0.7)
        remedy = (
            f"Did you mean {printable(', '.join(near))}?" if near else "Check its spelling, or choose another --corpus."
        )
        raise NotFoundError(f"The corpus '{self.corpus.name}' has no verb '{printable(typed)}'. {remedy}")

    def head(self, typed: str) -> str:
        """A name as written, else a noun's lemma."""
        typed = normalize("NFC", typed)
        for head in (typed, typed.lower()):
            if head.startswith("<") or self.ask("has_head", head=head):
                return head
        return morphology.lemmatise(typed.lower(), "NOUN") if typed else typed

    def frame(self, typed: str | int) -> int:
        if found := self.ask("frame", frame=str(typed)):
            return found[0]["scf"]
        raise NotFoundError(
            f"There is no frame '{printable(str(typed))}'. Give a number or a name, such as 24 or NP-PP."
        )

    def types(self, run: int | None = None) -> tuple[SemanticType, ...]:
        return self.records(SemanticType, "types", run=self.run("slots", run))

    def type(self, typed: str | int) -> SemanticType:
        return type_among(self.types(), typed)


def type_among(types: Sequence[Type], typed: str | int) -> Type:
    """By its number, its exact name, or failing those its name in another letter case."""
    wanted = str(typed).removeprefix("[").removesuffix("]")
    found = [t for t in types if wanted == str(t.type_id) or (wanted == t.name and isinstance(typed, str))]
    found = found or [t for t in types if wanted.casefold() == t.name.casefold() and isinstance(typed, str)]
    if len(found) > 1:
        choices = " or ".join(f"{t.name} (number {t.type_id})" for t in found)
        raise LexdbError(f"'{printable(wanted)}' could be {printable(choices)}. Give whichever tells them apart.")
    if found:
        return found[0]
    near = get_close_matches(wanted.capitalize(), [t.name for t in types], 3)
    remedy = f"Did you mean {printable(', '.join(near))}?" if near else "See: lexdb types"
    raise NotFoundError(f"There is no type '{printable(str(typed))}'. {remedy}")
