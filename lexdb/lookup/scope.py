"""A corpus to ask about, and the reading of what users type for its words, frames and types."""

import logging
import re
import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import takewhile
from typing import Any, Protocol, TypeVar
from unicodedata import normalize

from lexdb.base.errors import LexdbError, NotFoundError, printable
from lexdb.base.results import Page, SemanticType
from lexdb.lookup.forms import guessed_lemmas, lemmas_of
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
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_SELDOM = 20
_STRAY = 5  # a form whose lemma is this many times as common is the parser's slip
_SIZES = "total", "occurrences"
_MOST_ROWS = 100_000_000

log = logging.getLogger(__name__)


def record(kind: type[Record], row: Row, **more: Any) -> Record:
    return kind(**{name: tuple(value) if isinstance(value, list) else value for name, value in row.items()}, **more)


def checked(values: Row) -> Row:
    """A query's values, if PostgreSQL can take them."""
    texts = (own for value in values.values() for own in (value if isinstance(value, list) else [value]))
    if any(isinstance(text, str) and _UNSTORABLE.search(text) for text in texts):
        raise NotFoundError("No word holds control characters. Type it again.")
    sizes = {name: values[name] for name in ("limit", "offset") if values.get(name) is not None}
    for name, size in sizes.items():
        if size < 0:
            raise LexdbError(f"The {name} cannot be {size}. Give a number of rows.")
    return values | {name: min(size, _MOST_ROWS) for name, size in sizes.items()}


def tidied(typed: str) -> str:
    return " ".join(normalize("NFC", typed).split())


@dataclass(frozen=True)
class Scope:
    connection: Connection
    corpus: Corpus

    def ask(self, query: str, /, **values: Any) -> list[Row]:
        """The rows of a query of sql/lookup.sql, or of one named with its file."""
        name = query if "." in query else f"lookup.{query}"
        return queries.run(self.connection, name, corpus=self.corpus.name, **checked(values))

    def records(self, kind: type[Record], query: str, /, **values: Any) -> tuple[Record, ...]:
        return tuple(record(kind, row) for row in self.ask(query, **values))

    def page(self, kind: type[Record], query: str, /, offset: int, limit: int, **values: Any) -> Page[Record]:
        """For a query whose every row also has the `total` and `occurrences` of the whole list."""
        rows = self.ask(query, offset=offset, limit=limit, **values)
        sized = rows or (self.ask(query, offset=0, limit=1, **values) if offset or not limit else [])
        total, occurrences = (int(sized[0][name]) if sized else 0 for name in _SIZES)
        own = ({name: value for name, value in row.items() if name not in _SIZES} for row in rows)
        return Page((record(kind, row) for row in own), offset, total, occurrences)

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
                "Run %d is older than the corpus, which has changed since. To renew it, run: %s",
                run["id"],
                self.build_command,
            )

    @property
    def build_command(self) -> str:
        return "lexdb build" + f" --corpus {shlex.quote(self.corpus.name)}" * (self.corpus.name != "default")

    def entry(self, typed: str, exact: bool = False) -> Row:
        """The verb, lemma and count for "Bought" or "give up". If `exact`, even an entry that is a parser's slip."""
        if exact and (found := self.ask("entry", verb=typed)):
            return found[0]
        first, *particle = tidied(typed).lower().replace("_", " ").split() or [""]
        written, lemmas = self.ask("entry", verb="_".join([first, *particle])), lemmas_of(first, "verb")
        # "Found" is a verb of its own, but perhaps not in this corpus; "sold" never is.
        if written and (first in lemmas or not lemmas) and (lemmas == [first] or not self._unlemmatised(written[0])):
            return written[0]
        lemmas = [lemma for lemma in lemmas or guessed_lemmas(first, "verb") if lemma != first]
        found = [row for lemma in lemmas for row in self.ask("entry", verb="_".join([lemma, *particle]))] or written
        if not found and not particle:
            found = [row for lemma in (first, *lemmas) for row in self.ask("entries", lemma=lemma)]
        if found:
            return found[0]
        known = [row["verb"].replace("_", " ") for row in self.ask("commonest_verbs", offset=0, limit=5000)]
        near = get_close_matches(" ".join([first, *particle]), known, 4, 0.7)
        remedy = f"Did you mean {printable(', '.join(near))}?" if near else "Check its spelling, or try another corpus."
        raise NotFoundError(f"The corpus '{self.corpus.name}' has no verb '{printable(typed.strip())}'. {remedy}")

    def _unlemmatised(self, entry: Row) -> bool:
        return entry["count"] < _SELDOM and bool(self.ask("unlemmatised", verb=entry["verb"])[0]["unlemmatised"])

    def head(self, typed: str, exact: bool = False, verbs: list[str] | None = None) -> str:
        """A name as written, else a noun's lemma. If `exact`, or if one of `verbs` takes it, any head as written."""
        if exact and self.ask("has_head", head=typed):
            return typed
        word = tidied(typed)
        if word.startswith("<") or (verbs and self.ask("head_counts", heads=[word], verbs=verbs)):
            return word
        spellings, known = [word, word.lower(), word.title(), word.upper()], lemmas_of(word.lower(), "noun")
        lemmas = known or guessed_lemmas(word.lower(), "noun")
        counts = {row["head"]: row["count"] for row in self.ask("head_counts", heads=spellings + lemmas, verbs=None)}
        written = next((own for own in spellings if own in counts), None)
        lemma = next((own for own in lemmas if own in counts), None)
        if written and lemma and known and word.lower() not in known and counts[lemma] >= _STRAY * counts[written]:
            return lemma
        return written or lemma or next(iter(known), word.lower())

    def pattern(self, verb: str, typed: int) -> Row:
        """By its pattern_id, or its place among the verb's."""
        known = self.ask("patterns", verb=verb)
        for place, row in enumerate(known, 1):
            if typed in (place, row["pattern_id"]):
                return row
        raise NotFoundError(
            f"'{printable(verb)}' has no pattern {typed}. "
            "A build or a correction may have replaced it: look the verb up again."
        )

    def frame(self, typed: str | int) -> int:
        if found := self.ask("frame", frame=str(typed).strip()):
            return found[0]["scf"]
        raise NotFoundError(
            f"There is no frame '{printable(str(typed))}'. Give a number or a name, such as 24 or NP-PP."
        )

    def types(self, run: int | None = None) -> tuple[SemanticType, ...]:
        return self.records(SemanticType, "types", run=self.run("slots", run))

    def type(self, typed: str | int) -> SemanticType:
        return type_among(self.types(), typed)

    def subtypes(self, typed: str | int) -> list[SemanticType]:
        """A type, and then all those below it."""
        types = self.types()
        top = type_among(types, typed)
        return [top, *takewhile(lambda own: own.depth > top.depth, types[types.index(top) + 1 :])]


def type_among(types: Sequence[Type], typed: str | int) -> Type:
    """By its number, its exact name, or failing those its name in another letter case."""
    wanted = tidied(str(typed)).removeprefix("[").removesuffix("]")
    found = [t for t in types if wanted == str(t.type_id) or (wanted == t.name and isinstance(typed, str))]
    found = found or [t for t in types if wanted.casefold() == t.name.casefold() and isinstance(typed, str)]
    if len(found) > 1:
        choices = " or ".join(f"{t.name} (number {t.type_id})" for t in found)
        raise LexdbError(f"'{printable(wanted)}' could be {printable(choices)}. Give whichever tells them apart.")
    if found:
        return found[0]
    near = get_close_matches(wanted.capitalize(), [t.name for t in types], 3)
    remedy = f"Did you mean {printable(', '.join(near))}?" if near else "See the list of types."
    raise NotFoundError(f"There is no type '{printable(str(typed))}'. {remedy}")
