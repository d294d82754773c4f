"""Reads the whole lexicon, as edited, in four queries."""

from collections import defaultdict
from itertools import groupby

from lexdb.base.dictionary import Dictionary, Entry, EntryFrame, EntryPattern, EntrySense, EntryType, Place
from lexdb.base.errors import NotFoundError
from lexdb.base.results import Row
from lexdb.grammar.inventory import frames
from lexdb.lookup.scope import Scope
from lexdb.model.edited_types import path_in
from lexdb.store import queries
from lexdb.store.ids import PATTERN_BITS

_WORDS = 6  # of a slot


def dictionary(scope: Scope, examples: bool, min_count: int) -> Dictionary:
    run, inventory = scope.run("slots"), frames()

    def grouped(query: str, key: str) -> dict[object, list[Row]]:
        rows = queries.run(scope.connection, f"dictionary.{query}", corpus=scope.corpus.id, run=run, examples=examples)
        return defaultdict(list, {value: list(own) for value, own in groupby(rows, lambda row: row[key])})

    patterns, slots, counted = grouped("patterns", "verb"), grouped("slots", "number"), grouped("frames", "verb")
    entries = []
    for verb in sorted(map(str, patterns.keys() | counted.keys()), key=lambda verb: (verb.replace("_", " "), verb)):
        if (count := sum(row["count"] for row in counted[verb] or patterns[verb])) < min_count:
            continue
        senses = [
            EntrySense(sense, [_pattern(row, slots[row["number"]]) for row in rows])
            for sense, rows in groupby(patterns[verb], lambda row: row["sense"])
        ]
        known = [(inventory[row["scf"]], row["count"]) for row in counted[verb] if row["scf"]]
        own = [EntryFrame(frame.scf, frame.name, n, frame.complements.split()) for frame, n in known]
        entries.append(Entry(verb, count, senses, own))
    if not entries:
        raise NotFoundError(f"No verb of '{scope.corpus.name}' has {min_count:,} uses. Ask for fewer.")
    types = scope.types(run)
    parents = {own.type_id: own.parent for own in types}
    named = {n for e in entries for sense in e.senses for p in sense.patterns for slot in p.slots for n in slot.types}
    needed = {above for n in named for above in path_in(parents, n)}
    kept = {t.type_id: EntryType(t.type_id, t.name, t.parent, t.gloss) for t in types if t.type_id in needed}
    return Dictionary(scope.corpus.name, entries, kept)


def _pattern(row: Row, sets: list[Row]) -> EntryPattern:
    """Its key says which slots it must have, even where only pronouns fill them."""
    objects, complement, key_slot, _ = (row["key"] or "///").split("/", 3)
    phrase, complement = (complement, "") if complement.startswith("pp:") else ("", complement)
    always = "subj", *{"1": ["obj"], "2": ["recipient", "obj"]}.get(objects, []), key_slot, phrase
    by_slot: dict[str, list[Row]] = {slot: [] for slot in always if slot}
    for own in sets:
        by_slot.setdefault(own["slot"], []).append(own)
    slots = [
        Place(
            slot,
            any(own["optional"] for own in rows),
            [own["type_id"] for own in rows],
            list(dict.fromkeys(head for own in rows for head in own["heads"] if not head.startswith("<")))[:_WORDS],
        )
        for slot, rows in by_slot.items()
    ]
    said = {name: row[name] for name in ("pattern", "count", "idiom", "gloss", "example", "source")}
    return EntryPattern(row["pattern_id"] % 2**PATTERN_BITS, slots=slots, complement=complement or None, **said)
