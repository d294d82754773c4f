"""lexdb builds a verb lexicon from your corpus, and types the verb arguments of new text."""

from lexdb.base.errors import InputError, LexdbError, NotFoundError
from lexdb.base.results import (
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
    Slot,
    TypedArgument,
    Verb,
    VerbClass,
)
from lexdb.lexicon import Database, IngestError, Lexicon, connect

__all__ = [
    "Database", "Difference", "Example", "Filler", "FrameCount", "IngestError", "IngestSummary", "InputError",
    "LexdbError", "LexicalSet", "Lexicon", "Match", "Neighbour", "NotFoundError", "Passage", "Pattern", "Run",
    "SemanticType", "Slot", "TypedArgument", "Verb", "VerbClass", "connect",
]  # fmt: skip
