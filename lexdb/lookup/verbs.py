"""One verb: its profile, and how it differs from another."""

from itertools import groupby

from lexdb.base.errors import LexdbError
from lexdb.base.results import (
    Alternation,
    Difference,
    Filler,
    FrameCount,
    LexicalSet,
    Neighbour,
    Page,
    Pattern,
    Slot,
    Verb,
    VerbClass,
)
from lexdb.base.slots import slot_named
from lexdb.lookup.forms import lemmas_of
from lexdb.lookup.scope import Scope, record, tidied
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
        frames=scope.records(FrameCount, "frames", lemma=lemma, verb=None if verb == lemma else verb),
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


def other_readings(scope: Scope, typed: str) -> list[str]:
    first, *particle = tidied(typed).lower().replace("_", " ").split() or [""]
    chosen, verbs = scope.entry(typed)["verb"], ("_".join([lemma, *particle]) for lemma in lemmas_of(first, "verb"))
    return [verb for verb in verbs if verb != chosen and scope.ask("entry", verb=verb)]


def fillers_of(scope: Scope, typed: str, slot: str, offset: int, limit: int) -> Page[Filler]:
    verb = scope.entry(typed)["verb"]
    return scope.page(Filler, "slot_fillers", offset, limit, verb=verb, slot=slot_named(slot))


def compare(first: Scope, first_verb: str, second: Scope, second_verb: str, limit: int) -> tuple[Difference, ...]:
    """At most `limit` differences in favour of each side."""
    sides: dict[str, str] = {}
    for side, scope, typed in (("first", first, first_verb), ("second", second, second_verb)):
        sides |= {f"{side}_corpus": scope.corpus.name, f"{side}_verb": scope.entry(typed)["verb"]}
    if (sides["first_corpus"], sides["first_verb"]) == (sides["second_corpus"], sides["second_verb"]):
        raise LexdbError("There is nothing to compare. Give a second verb, or a second corpus.")
    return first.records(Difference, "compare", limit=limit, **sides)
