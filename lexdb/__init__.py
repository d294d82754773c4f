"""lexdb builds a verb lexicon from your corpus, and types the verb arguments of new text."""

from lexdb.base.edits import Edit
from lexdb.base.errors import InputError, LexdbError, NotFoundError
from lexdb.base.events import Event, EventArgument
from lexdb.base.frames import to_pandas, to_polars
from lexdb.base.results import (
    Alternation,
    Difference,
    Example,
    Filler,
    FrameCount,
    IngestSummary,
    LexicalSet,
    Match,
    Neighbour,
    Passage,
    Pattern,
    Run,
    SemanticType,
    Sense,
    Slot,
    TypedArgument,
    Verb,
    VerbClass,
)
from lexdb.lexicon import Database, IngestError, Lexicon, connect, load

__all__ = [
    "Alternation",
    "Database",
    "Difference",
    "Edit",
    "Event",
    "EventArgument",
    "Example",
    "Filler",
    "FrameCount",
    "IngestError",
    "IngestSummary",
    "InputError",
    "LexdbError",
    "LexicalSet",
    "Lexicon",
    "Match",
    "Neighbour",
    "NotFoundError",
    "Passage",
    "Pattern",
    "Run",
    "SemanticType",
    "Sense",
    "Slot",
    "TypedArgument",
    "Verb",
    "VerbClass",
    "connect",
    "load",
    "to_pandas",
    "to_polars",
]  # fmt: skip
