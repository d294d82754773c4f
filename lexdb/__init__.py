"""lexdb builds a verb lexicon from your corpus, and types the verb arguments of new text."""

from lexdb.errors import InputError, LexdbError, NotFoundError
from lexdb.lexicon import IngestError, Lexicon, connect
from lexdb.results import (
    Difference,
    Example,
    Filler,
    FrameCount,
    IngestSummary,
    LexicalSet,
    Match,
    Neighbour,
    Pattern,
    Run,
    SemanticType,
    Slot,
    TypedArgument,
    Verb,
    VerbClass,
)

__all__ = [
    "Difference", "Example", "Filler", "FrameCount", "IngestError", "IngestSummary", "InputError", "LexdbError",
    "LexicalSet", "Lexicon", "Match", "Neighbour", "NotFoundError", "Pattern", "Run", "SemanticType", "Slot",
    "TypedArgument", "Verb", "VerbClass", "connect",
]  # fmt: skip
