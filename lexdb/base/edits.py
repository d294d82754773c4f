"""A person's correction to a lexicon."""

from dataclasses import dataclass, fields
from datetime import datetime


@dataclass(frozen=True)
class Edit:
    """`problem` says why it no longer `applies`, wholly or in part. `verb` is None for an edit of the types."""

    edit: int
    time: datetime
    kind: str
    description: str
    verb: str | None
    applies: bool
    problem: str | None


EDIT_FIELDS = [own.name for own in fields(Edit)]


class StaleError(Exception):
    """An edit names something that this run lacks."""
