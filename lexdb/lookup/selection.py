"""Which uses or arguments a count is of: from what a user asks for to the values of sql/concordance.sql."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypedDict

from lexdb.base.errors import LexdbError, NotFoundError
from lexdb.base.results import Row
from lexdb.base.slots import slot_named
from lexdb.lookup import documents
from lexdb.lookup.scope import Scope
from lexdb.store import runs


class Wanted(TypedDict, total=False):
    """Every condition must hold."""

    frame: str | int | None
    slot: str | None
    head: str | None  # or a class, as in <money>
    type: str | int | None
    pattern: int | None  # a pattern_id, or its place among the verb's
    sense: int | None  # its number, or the pattern_id of one of its patterns, which outlasts a build
    where: str | Sequence[str]  # conditions on the document's metadata, as in "year=1990..1999"
    particles: bool  # a bare verb's frame counts those with particles too, unless this is False
    subtypes: bool  # a type counts those below it too, unless this is False
    exact: bool  # take the verb and the head as written, even if they are a parser's slips


@dataclass
class Selection:
    """`counts` are the lexicon's own for each verb, in their order. They hold unless the selection is `narrowed`."""

    verb: str | None = None
    asked: dict[str, str] = field(default_factory=dict)
    values: Row = field(default_factory=dict)
    counts: dict[str, int] | None = None
    narrowed: bool = False


def select(scope: Scope, typed: str | None, wanted: Wanted) -> Selection:
    if unknown := wanted.keys() - Wanted.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument '{min(unknown)}'")
    own, exact = Selection(), wanted.get("exact", False)
    values = own.values = dict.fromkeys(("verbs", "scf", "slot", "head", "types", "numbers", "run", "spans"))
    values["corpus_id"] = scope.corpus.id
    if typed is not None:
        _verbs(scope, own, typed, wanted)
    if (frame := wanted.get("frame")) is not None:
        values["scf"] = scope.frame(frame)
        own.asked["frame"] = scope.ask("frame", frame=str(values["scf"]))[0]["name"]
    if slot := slot_named((wanted.get("slot") or "").strip()):
        values["slot"] = own.asked["slot"] = slot
    if head := wanted.get("head"):
        values["head"] = own.asked["head"] = scope.head(head, exact, values["verbs"])
    if (type := wanted.get("type")) is not None:
        _types(scope, own, type, wanted.get("subtypes", True))
    values |= _argument_line(values["slot"], values["head"])
    values["by_argument"] = any(values[name] for name in ("slot", "head", "types"))
    if wanted.get("pattern") is not None or wanted.get("sense") is not None:
        _patterns(scope, own, wanted.get("pattern"), wanted.get("sense"))
    else:
        own.counts = _counts(scope, values)
    if where := wanted.get("where"):
        values["spans"] = documents.spans(scope, [where] if isinstance(where, str) else where)
    run = runs.current(scope.connection, scope.corpus, "slots") if values["run"] else None
    own.narrowed = bool(where or scope.corpus.imported or (run and run["revision"] < scope.corpus.revision))
    if values["verbs"] is None:
        everything = values | {"scf": None}
        values["verbs"] = list(own.counts if own.counts is not None else _ask(scope, "counts_by_frame", everything))
    return own


def _verbs(scope: Scope, own: Selection, typed: str, wanted: Wanted) -> None:
    by_lemma = wanted.get("frame") is not None and wanted.get("particles", True)
    entries = scope.ask("entries", lemma=typed) if by_lemma and wanted.get("exact") else []
    if entries:  # a lemma that only ever has a particle is no entry
        own.verb = typed
    else:
        entry = scope.entry(typed, wanted.get("exact", False))
        own.verb = entry["verb"]
        entries = scope.ask("entries", lemma=own.verb) if by_lemma and own.verb == entry["lemma"] else [entry]
    own.values["verbs"] = sorted(row["verb"] for row in entries)
    if own.values["verbs"] != [own.verb]:
        own.asked["particles"] = "with or without a particle"


def _types(scope: Scope, own: Selection, typed: str | int, subtypes: bool) -> None:
    types, run = scope.subtypes(typed), scope.run("slots")
    if not scope.corpus.imported and not scope.ask("concordance.knows_types", run=run)[0]["known"]:
        raise NotFoundError(f"The types of the stored arguments are not known until you run: {scope.build_command}")
    own.values |= {"run": run, "types": [type.type_id for type in types[: None if subtypes else 1]]}
    own.asked["type"] = types[0].name + (", with its subtypes" if subtypes else ", without its subtypes") * any(
        types[1:]
    )


def _patterns(scope: Scope, own: Selection, pattern: int | None, sense: int | None) -> None:
    if own.verb is None:
        raise LexdbError("A pattern or a sense is one verb's. Give the verb too.")
    run = scope.run("slots")
    rows = scope.ask("concordance.patterns", run=run, verbs=[own.verb])
    if sense is not None:
        number = next((row["sense"] for row in rows if sense in (row["sense"], row["pattern_id"])), None)
        if number is None:
            raise NotFoundError("The verb has no such sense now. Look the verb up again.")
        rows, own.asked["sense"] = [row for row in rows if row["sense"] == number], str(number)
    if pattern is not None:
        found = scope.pattern(own.verb, pattern)
        rows, own.asked["pattern"] = [row for row in rows if row["pattern_id"] == found["pattern_id"]], found["pattern"]
    own.values |= {"run": run, "numbers": [row["number"] for row in rows]}
    if not own.values["by_argument"] and own.values["scf"] is None:
        own.counts = {own.verb: sum(row["count"] for row in rows)}


def _counts(scope: Scope, values: Row) -> dict[str, int] | None:
    if not values["by_argument"]:
        return _ask(scope, "counts_by_frame", values)
    if values["scf"] is not None or re.fullmatch("<.*>", values["head"] or ""):
        return None
    return _ask(scope, f"counts_by_{'type' if values['types'] else 'head' if values['head'] else 'slot'}", values)


def _ask(scope: Scope, query: str, values: Row) -> dict[str, int]:
    needed = {name: values[name] for name in ("corpus_id", "verbs", "scf", "slot", "head", "types", "run")}
    return {row["verb"]: row["count"] for row in scope.ask(f"concordance.{query}", **needed) if row["count"]}


def _argument_line(slot: str | None, head: str | None) -> Row:
    """What to look for among a use's stored arguments."""
    if not slot and not head:
        return {"argument": None, "clue": "%"}
    cell = r"[^\t]*"
    classed = re.fullmatch(r"<(.*)>", head or "")
    heads = [rf"{re.escape(head)}\t" if head else ""] + ([rf"{cell}\t{re.escape(classed[1])}\t"] if classed else [])
    line = rf"(?n)^{re.escape(slot) if slot else cell}\t({'|'.join(heads)})"
    clue = classed[1] if classed else f"{slot or ''}\t{head}\t" if head else f"{slot}\t"
    return {"argument": line, "clue": "%" + re.sub(r"[%_\\]", r"\\\g<0>", clue) + "%"}
