"""An event, as the Python API returns it. docs/events.md defines the fields."""

from dataclasses import dataclass, fields, replace
from typing import Any

from lexdb.base.frames import plain

MAIN_SLOTS = ("subj", "obj", "recipient", "clause")


@dataclass(frozen=True)
class EventArgument:
    slot: str
    head: str
    text: str
    start: int
    end: int
    phrase: str | None
    type: str | None
    confidence: float | None
    adjunct: bool


@dataclass(frozen=True, repr=False)
class Event:
    source: str
    document: str | None
    sentence: int
    verb: str
    text: str
    start: int
    end: int
    nominal: bool
    passive: bool
    negated: bool | None
    modal: str | None
    under: str | None
    pattern: str | None
    sense: int | None
    arguments: tuple[EventArgument, ...]

    @staticmethod
    def of(row: dict[str, Any]) -> "Event":
        """From the dictionary that its JSON is."""
        return replace(Event(**row), arguments=tuple(EventArgument(**own) for own in row["arguments"]))

    def __repr__(self) -> str:
        said = [self.modal, "not" if self.negated else None, self.verb, self.under and f"under {self.under}"]
        slots = [f"{own.slot}={own.head!r}" for own in self.arguments if not own.adjunct]
        return f"<Event {' '.join(filter(None, [*said, *slots]))}>"

    def row(self) -> dict[str, Any]:
        """The fields, and for a spreadsheet each main slot's phrases and types, and the other phrases."""
        row: dict[str, Any] = plain(self)
        for slot in MAIN_SLOTS:
            own = [argument for argument in self.arguments if argument.slot == slot]
            row[slot] = "; ".join(argument.phrase or argument.text for argument in own) or None
            row[f"{slot}_type"] = "; ".join(a.type or "?" for a in own) if any(a.type for a in own) else None
        phrases = [f"{a.slot[3:]} {a.phrase or a.text}" for a in self.arguments if a.slot not in MAIN_SLOTS]
        return row | {"phrases": "; ".join(phrases) or None}


FIELDS = [field.name for field in fields(Event)]
COLUMNS = [*FIELDS, *(slot + ending for slot in MAIN_SLOTS for ending in ("", "_type")), "phrases"]
