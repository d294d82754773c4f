"""From what a person asks for, in names and numbers, to an edit that names stable keys; and taking one back."""

import zlib
from collections.abc import Callable, Container
from typing import Any, NamedTuple
from unicodedata import normalize

from lexdb.base.edits import Edit
from lexdb.base.errors import LexdbError, NotFoundError, printable
from lexdb.base.results import Row, SemanticType
from lexdb.lookup.scope import Scope, type_among
from lexdb.model.edited_types import path_in
from lexdb.model.listed import identity
from lexdb.model.matching import CATCH_ALL
from lexdb.model.ontology import ROOT
from lexdb.store import corpora, edits, queries, runs

LONGEST_NAME, LONGEST_TERM, _LONGEST_GLOSS = 60, 200, 2000
_FIRST_ID, _IDS = 10_000_000, 2_000_000_000  # of people's types; the corpus's own lie below


class Change(NamedTuple):
    """`types` are those of the run that it names."""

    kind: str
    change: dict[str, Any]
    description: str
    types: tuple[int, ...] = ()


def listing(scope: Scope) -> list[Edit]:
    return [Edit(**row) for row in queries.run(scope.connection, "edits.all", corpus=scope.corpus.id)]


def _take_turn(scope: Scope) -> None:
    runs.lock(scope.connection, scope.corpus)
    if corpora.require(scope.connection, scope.corpus.name).id != scope.corpus.id:
        raise LexdbError(f"The corpus '{scope.corpus.name}' was replaced meanwhile. Nothing was changed.")


def make(scope: Scope, ask: Callable[["Corrections"], Change]) -> Edit:
    """Edits take turns, with each other and with builds, so each is read against the lexicon that it changes."""
    with scope.connection.transaction():
        _take_turn(scope)
        run = runs.require_current(scope.connection, scope.corpus, "slots")["id"]
        kind, change, description, types = ask(Corrections(scope, run))
        bound = run if min(types, default=ROOT) < ROOT else None
        number = edits.add(scope.connection, scope.corpus, kind, change, description=description, run_id=bound)
        if problem := edits.apply(scope.connection, scope.corpus, change).get(number):
            raise LexdbError(f"Cannot {description}: {problem}. Nothing was changed.")
        return listing(scope)[-1]


def undo(scope: Scope, number: int | None) -> Edit:
    """Refused while a later edit rests on it."""
    with scope.connection.transaction():
        _take_turn(scope)
        known, rows = listing(scope), {row["id"]: row for row in edits.stored(scope.connection, scope.corpus)}
        if not (found := [edit for edit in known if number in (None, edit.edit)]):
            missing = "edits to undo" if number is None else f"edit {number}"
            raise NotFoundError(f"The corpus '{scope.corpus.name}' has no {missing}. See: lexdb edits")
        queries.run(scope.connection, "edits.remove", edit=(number := found[-1].edit))
        problems = edits.apply(scope.connection, scope.corpus, rows[number]["change"])
        if resting := [edit for edit in known if edit.applies and edit.edit in problems]:
            named = "; ".join(f"{edit.edit} ({edit.description})" for edit in resting[:-6:-1])
            raise LexdbError(f"Later edits rest on edit {number}. Nothing was changed. First undo {printable(named)}.")
        return found[-1]


def one_line(text: str, what: str, longest: int) -> str:
    text = " ".join(normalize("NFC", text).split())
    if len(text) > longest or printable(text) != text or text.encode(errors="replace").decode() != text:
        raise LexdbError(f"{what} is at most {longest} printable characters.")
    return text


def type_name(name: str, longest: int = LONGEST_NAME) -> str:
    name = one_line(name, "A type's name", longest)
    if not name or name.isdigit() or set(name) & set("[]|"):
        raise LexdbError(
            f"A type's name is 1 to {longest} printable characters, not all digits, and without [, ] or |."
        )
    return name


def term_written(word: str) -> str:
    if not identity(word := one_line(word, "A term", LONGEST_TERM))[0]:
        raise LexdbError("A term needs a letter or a digit.")
    return word


def fresh_id(name: str, taken: Container[int]) -> int:
    """From the name, so that it is the same in every corpus."""
    type_id = _FIRST_ID + zlib.crc32(name.casefold().encode()) % _IDS
    while type_id in taken:
        type_id += 1
    return type_id


class Corrections:
    def __init__(self, scope: Scope, run: int) -> None:
        self.scope, self.run = scope, run

    # Types

    def types(self) -> tuple[SemanticType, ...]:
        return self.scope.types(self.run)

    def used_ids(self) -> set[int]:
        """Those of every type that an edit has added, though it be merged away or idle."""
        stored = edits.stored(self.scope.connection, self.scope.corpus)
        return {own[0] for edit in stored for own in edit["change"].get("types", ())}

    def _free_name(self, name: str, types: tuple[SemanticType, ...], owner: int | None = None) -> str:
        name = type_name(name)
        if any(other.name.casefold() == name.casefold() and other.type_id != owner for other in types):
            raise LexdbError(f"Another type is called {name}. Choose a different name, or rename that one first.")
        return name

    def add_type(self, name: str, parent: str | int | None, gloss: str | None) -> Change:
        types = self.types()
        name, above = self._free_name(name, types), type_among(types, ROOT if parent is None else parent)
        row = (
            fresh_id(name, self.used_ids()),
            name,
            above.type_id,
            one_line(gloss or "", "A gloss", _LONGEST_GLOSS) or None,
        )
        return Change("add_type", {"types": [row], "terms": []}, f"add the type {name} under {above.name}", (row[2],))

    def rename_type(self, typed: str | int, name: str) -> Change:
        own = type_among(types := self.types(), typed)
        change = {"type": own.type_id, "name": (name := self._free_name(name, types, own.type_id))}
        return Change("rename_type", change, f"rename the type {own.name} to {name}", (own.type_id,))

    def merge_types(self, typed: str | int, into: str | int) -> Change:
        types = self.types()
        own, other = type_among(types, typed), type_among(types, into)
        if own == other:
            raise LexdbError(f"{own.name} cannot be merged into itself. Name two types.")
        if own.type_id in path_in({t.type_id: t.parent for t in types}, other.type_id):
            raise LexdbError(f"{other.name} lies under {own.name}. Merge them the other way round, and then rename.")
        change = {"type": own.type_id, "into": other.type_id}
        return Change("merge_types", change, f"merge the type {own.name} into {other.name}", tuple(change.values()))

    def move_word(self, word: str, typed: str | int) -> Change:
        """A plural stands for its lemma, if the corpus has only that."""
        word, own = term_written(word), type_among(self.types(), typed)
        if word.islower() and " " not in word and self.scope.ask("has_head", head=(head := self.scope.head(word))):
            word = head
        change = {"types": [], "terms": [(word, own.type_id)]}
        return Change("move_word", change, f"move '{word}' to the type {own.name}", (own.type_id,))

    # Patterns

    def _patterns(self, typed: str, *numbers: int) -> tuple[str, list[Row], list[Row]]:
        """The verb's entry, its patterns, and those with these ids or places."""
        verb = self.scope.entry(typed)["verb"]
        rows = queries.run(self.scope.connection, "edits.patterns", run=self.run, verb=verb)
        known = {row["pattern_id"]: row for row in rows}
        known |= {n: known[row["pattern_id"]] for n, row in enumerate(self.scope.ask("patterns", verb=verb), 1)}
        for number in (number for number in numbers if number not in known):
            raise NotFoundError(f"'{verb}' has no pattern {number}. See: lexdb show {verb}")
        return verb, rows, [known[number] for number in numbers]

    def gloss_pattern(self, typed: str, pattern: int, gloss: str) -> Change:
        verb, _, (own,) = self._patterns(typed, pattern)
        gloss = one_line(gloss, "A gloss", _LONGEST_GLOSS)
        said = f"gloss {own['pattern']} as '{gloss}'" if gloss else f"clear the gloss of {own['pattern']}"
        return Change("gloss_pattern", {"verb": verb, "key": own["key"], "gloss": gloss or None}, said)

    def hide_pattern(self, typed: str, pattern: int) -> Change:
        verb, _, (own,) = self._patterns(typed, pattern)
        return Change("hide_pattern", {"verb": verb, "key": own["key"]}, f"hide {own['pattern']}")

    def merge_patterns(self, typed: str, pattern: int, into: int) -> Change:
        verb, _, (own, other) = self._patterns(typed, pattern, into)
        if own == other:
            raise LexdbError(f"{own['pattern']} cannot be merged into itself. Name two patterns.")
        if own["key"] == CATCH_ALL:
            raise LexdbError(
                f"{own['pattern']} holds the uses that fit no pattern, and cannot join one. Hide it instead."
            )
        change = {"verb": verb, "key": own["key"], "into": other["key"]}
        return Change("merge_patterns", change, f"merge {own['pattern']} into {other['pattern']}")

    def move_pattern(self, typed: str, pattern: int, sense: int | None) -> Change:
        """A sense's number may change with a build, so it is known by its commonest pattern."""
        verb, rows, (own,) = self._patterns(typed, pattern)
        if own["sense"] is None:
            raise LexdbError("The current run has no senses. Make them with: lexdb build")
        senses = max(row["sense"] for row in rows)
        if sense == own["sense"]:
            raise LexdbError(f"{own['pattern']} is in sense {sense} already. Name another.")
        if sense is not None and not 0 < sense <= senses + 1:
            raise NotFoundError(f"'{verb}' has no sense {sense}. Give 1 to {senses}, or {senses + 1} for a new one.")
        kin = max((row for row in rows if row["sense"] == sense), key=lambda row: row["count"], default=None)
        place = f"the sense of {kin['pattern']}" if kin else "a sense of its own"
        change = {"verb": verb, "key": own["key"], "beside": kin and kin["key"]}
        return Change("move_pattern", change, f"move {own['pattern']} to {place}")

    def pin_example(self, typed: str, pattern: int, example: str | int) -> Change:
        verb, _, (own,) = self._patterns(typed, pattern)
        words = one_line(example, "An example", 100_000) if isinstance(example, str) else None
        use = example if words is None and 0 <= int(example) < 2**63 else None
        found = queries.run(
            self.scope.connection, "edits.examples", run=self.run, number=own["number"], use=use, words=words
        )
        if not found:
            missing = f"that is the use {example}" if words is None else f"with the words '{words}'"
            raise NotFoundError(f"{own['pattern']} has no sentence {missing}. Choose one of its examples.")
        if found[1:] and found[0]["text"] != words:
            raise LexdbError(f"Several sentences of {own['pattern']} have the words '{words}'. Give more of one.")
        said = f"pin '{printable(found[0]['text'])}' to {own['pattern']}"
        return Change("pin_example", {"verb": verb, "key": own["key"], **found[0]}, said)
