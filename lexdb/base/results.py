"""What the Python API returns."""

from dataclasses import dataclass, field
from typing import Any

from lexdb.base.errors import Problem

Row = dict[str, Any]


@dataclass(frozen=True)
class IngestSummary:
    files: int
    sentences: int
    tokens: int
    uses: int
    unparsed: int  # sentences that the parser failed on
    skipped: int  # faulty sentences, under `skip_bad`
    repeats: int  # sentences whose text the corpus already had
    seconds: float
    unchanged: tuple[str, ...]  # files whose content was already stored
    problems: tuple[Problem, ...]  # the first thousand skipped sentences
    errors: tuple[str, ...]  # a message for each file that was not stored
    passed_over: tuple[str, ...]  # the same for the files in folders that are not English prose or parser output
    formats: dict[str, int]  # the files stored in each
    uncounted: int  # the repeats that are long, and so add no verb uses


@dataclass(frozen=True)
class Run:
    id: int
    kind: str  # heads, verbs or slots
    method: str
    current: bool
    summary: dict[str, Any]


@dataclass(frozen=True)
class TypedArgument:
    """One argument of one verb. docs/typing.md defines the fields; what is unknown is None."""

    source: str
    sentence: int
    verb: str
    slot: str
    head: str
    text: str
    start: int
    end: int
    phrase_start: int
    phrase_end: int
    type: str | None
    type_id: int | None
    confidence: float | None
    expected_type: str | None
    distance: int | None
    fit: float | None
    pattern: str | None
    basis: str
    misfit: bool
    adjunct: bool
    verb_start: int
    verb_end: int
    document: str | None
    sent_id: str | None
    type_path: tuple[str, ...] | None
    supersense: str | None
    sense: int | None


@dataclass(frozen=True)
class FrameCount:
    scf: int
    frame: str
    count: int
    share: float


@dataclass(frozen=True)
class Filler:
    slot: str
    head: str
    count: int
    log_dice: float


@dataclass(frozen=True)
class Slot:
    slot: str
    count: int
    by_count: tuple[Filler, ...]
    by_log_dice: tuple[Filler, ...]


@dataclass(frozen=True)
class LexicalSet:
    """The commonest heads of one type in one slot of a pattern."""

    slot: str
    type_id: int
    type: str
    count: int
    heads: tuple[str, ...]


@dataclass(frozen=True)
class Pattern:
    pattern_id: int
    verb: str
    pattern: str
    count: int
    share: float
    slots: tuple[LexicalSet, ...]
    example: str | None

    @property
    def telling_slots(self) -> tuple[LexicalSet, ...]:
        """The sets that say more than their type's name does: the object's first, and none led by a class."""
        sets = [own for own in self.slots if own.heads and not own.heads[0].startswith("<")]
        return tuple(sorted(sets, key=lambda own: own.slot != "obj")[:3])


@dataclass(frozen=True)
class Neighbour:
    kind: str  # verb or noun
    word: str
    similarity: float


@dataclass(frozen=True)
class VerbClass:
    class_id: int
    size: int
    central: tuple[str, ...]
    frames: tuple[str, ...]  # those that set it apart, as do
    preferences: tuple[str, ...]


@dataclass(frozen=True)
class Verb:
    """All that the lexicon says of one entry. Frames, class and neighbours go by its lemma."""

    verb: str
    lemma: str
    count: int
    patterns: tuple[Pattern, ...]
    frames: tuple[FrameCount, ...]
    slots: tuple[Slot, ...]
    verb_class: VerbClass | None
    similar: tuple[Neighbour, ...]
    related: tuple[str, ...]  # the lemma's other entries


@dataclass(frozen=True)
class Example:
    """A sentence. `marks` are (start, end, "verb" or a slot), in characters of `text`."""

    verb: str
    text: str
    marks: tuple[tuple[int, int, str], ...]
    frame: str
    source: str
    document: str | None
    sentence: int
    sent_id: str | None
    metadata: dict[str, Any] = field(default_factory=dict, hash=False)  # its document's

    @property
    def about(self) -> list[str]:
        """The metadata in brief, to show beside the sentence."""
        return [f"{key}: {str(value)[:60]}" for key, value in self.metadata.items()][:8]


@dataclass(frozen=True)
class Difference:
    """A frame, slot or filler that one side has more of. Shares are of each side's verb uses."""

    kind: str
    slot: str | None
    item: str
    first_count: int
    second_count: int
    first_share: float
    second_share: float
    log_likelihood: float


@dataclass(frozen=True)
class Match:
    """A verb that takes what was searched for."""

    verb: str
    slot: str | None
    count: int
    pattern_id: int | None
    pattern: str | None


@dataclass(frozen=True)
class SemanticType:
    type_id: int
    name: str
    share: float  # of all arguments
    members: tuple[str, ...]
    weight: float | None  # these three are AutoClass's
    strength: float | None
    cross_entropy: float | None
    parent: int | None
    origin: str  # ontology or corpus
    gloss: str | None
    count: int  # stored arguments of exactly this type
    total: int  # with those of the types below it
    depth: int


@dataclass(frozen=True)
class Passage:
    """One piece of one file, typed. The first piece of a file `opens` it.

    `text` is raw text as it stands, or else the sentences, a line each. The lists have an entry for each argument:
    its offsets plus its `shifts` are places in `text`, and `words` has its sentence's row in the piece's batch and
    its position there.
    """

    source: str
    format: str
    opens: bool
    text: str
    arguments: list[TypedArgument]
    sentences: list[str]
    shifts: list[int]
    words: list[tuple[int, int]]
