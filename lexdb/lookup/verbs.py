"""One verb: its profile, its sentences, and how it differs from another."""

import re
from itertools import groupby

from lexdb.base.errors import LexdbError, NotFoundError
from lexdb.base.results import (
    Alternation,
    Difference,
    Example,
    Filler,
    FrameCount,
    LexicalSet,
    Neighbour,
    Pattern,
    Slot,
    Verb,
    VerbClass,
)
from lexdb.base.slots import slot_named
from lexdb.lookup.scope import Scope, record
from lexdb.store import runs
from lexdb.store.queries import Row

_SLOTS = 8


def profile(scope: Scope, typed: str, fillers: int) -> Verb:
    entry = scope.entry(typed)
    verb, lemma = entry["verb"], entry["lemma"]
    scope.note_if_outdated(runs.current(scope.connection, scope.corpus, "slots"))
    classes = runs.current(scope.connection, scope.corpus, "verbs")
    return Verb(
        **entry,
        patterns=patterns(scope, verb),
        frames=scope.records(FrameCount, "frames", lemma=lemma),
        slots=_slots(scope.ask("fillers", verb=verb, slots=_SLOTS, limit=fillers), fillers),
        verb_class=next(iter(scope.records(VerbClass, "classes", lemma=lemma, run=classes and classes["id"])), None),
        similar=scope.records(Neighbour, "similar_verbs", lemma=lemma),
        related=tuple(row["verb"] for row in scope.ask("entries", lemma=lemma) if row["verb"] != verb),
        alternations=scope.records(Alternation, "alternations", verb=verb),
    )


def patterns(scope: Scope, verb: str) -> tuple[Pattern, ...]:
    sets: dict[int, list[LexicalSet]] = {}
    for row in scope.ask("lexical_sets", verb=verb):
        sets.setdefault(row.pop("pattern_id"), []).append(record(LexicalSet, row))
    return tuple(
        record(Pattern, row, slots=tuple(sets.get(row["pattern_id"], ()))) for row in scope.ask("patterns", verb=verb)
    )


def _slots(rows: list[Row], most: int) -> tuple[Slot, ...]:
    slots = []
    for (slot, count), own in groupby(rows, lambda row: (row["slot"], row["slot_count"])):
        fillers = [Filler(slot, row["head"], row["count"], row["log_dice"]) for row in own]
        salient = sorted(fillers, key=lambda filler: -filler.log_dice)
        slots.append(Slot(slot, count, tuple(fillers[:most]), tuple(salient[:most])))
    return tuple(slots)


def examples(
    scope: Scope,
    typed: str,
    frame: str | int | None,
    slot: str | None,
    head: str | None,
    pattern: int | None,
    limit: int,
) -> tuple[Example, ...]:
    """A frame's count is the lemma's, so its examples include those with particles."""
    entry = scope.entry(typed)
    verbs = [entry["verb"]]
    if pattern is not None:
        if frame is not None or slot or head:
            raise LexdbError("A pattern already fixes the frame and the slots. Give --pattern alone.")
        known = [row["pattern_id"] for row in scope.ask("patterns", verb=entry["verb"])]
        pattern = known[pattern - 1] if 0 < pattern <= len(known) else pattern
        if pattern not in known:
            raise NotFoundError(f"'{entry['verb']}' has no pattern {pattern}. See: lexdb show {entry['verb']}")
    elif frame is not None and entry["verb"] == entry["lemma"]:
        verbs = [row["verb"] for row in scope.ask("entries", lemma=entry["lemma"])]
    filters: dict[str, object] = {"scf": None if frame is None else scope.frame(frame)}
    filters |= _argument_line(slot_named(slot), scope.head(head) if head else None)
    found = []
    for row in scope.ask("examples", verbs=verbs, pattern=pattern, limit=limit, **filters):
        marks = tuple(zip(row.pop("starts"), row.pop("stops"), row.pop("labels"), strict=True))
        found.append(record(Example, row, marks=marks))
    return tuple(found)


def _argument_line(slot: str | None, head: str | None) -> dict[str, str | None]:
    """What to look for among a use's stored arguments. A head may be a class, as in <money>."""
    if not slot and not head:
        return {"argument": None, "clue": ""}
    cell = r"[^\t]*"
    classed = re.fullmatch(r"<(.*)>", head or "")
    heads = [rf"{re.escape(head)}\t" if head else ""] + ([rf"{cell}\t{re.escape(classed[1])}\t"] if classed else [])
    line = rf"(?n)^{re.escape(slot) if slot else cell}\t({'|'.join(heads)})"
    return {"argument": line, "clue": classed[1] if classed else head or slot}


def compare(first: Scope, first_verb: str, second: Scope, second_verb: str, limit: int) -> tuple[Difference, ...]:
    """At most `limit` differences in favour of each side."""
    sides: dict[str, str] = {}
    for side, scope, typed in (("first", first, first_verb), ("second", second, second_verb)):
        entry = scope.entry(typed)
        sides |= {
            f"{side}_corpus": scope.corpus.name,
            f"{side}_verb": entry["verb"],
            f"{side}_lemma": entry["lemma"],
        }
    if (sides["first_corpus"], sides["first_verb"]) == (sides["second_corpus"], sides["second_verb"]):
        raise LexdbError("There is nothing to compare. Give a second verb, or a second corpus with --with.")
    return first.records(Difference, "compare", limit=limit, **sides)
