"""What the Python API returns."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from itertools import groupby
from typing import Any, Self, TypeVar

from lexdb.base import notebook
from lexdb.base.errors import Problem
from lexdb.base.frames import Rows
from lexdb.base.marks import Span, whole

Row = dict[str, Any]
Item = TypeVar("Item")
_LONGEST_SHOWN = 60


class Page(tuple[Item, ...]):
    """The rows from `offset` on of a list that has `total` rows, whose counts add up to `occurrences`."""

    offset: int
    total: int
    occurrences: int

    def __new__(cls, rows: Iterable[Item] = (), offset: int = 0, total: int = 0, occurrences: int = 0) -> Self:
        page = super().__new__(cls, rows)
        page.offset, page.total, page.occurrences = offset, total, occurrences
        return page


class _Brief:
    """Its repr counts what a long field holds, and does not list it."""

    def __repr__(self) -> str:
        def shown(value: Any) -> str:
            if len(whole := repr(value)) <= _LONGEST_SHOWN:
                return whole
            return f"<{len(value)} items>" if isinstance(value, tuple | list | dict) else whole[:_LONGEST_SHOWN] + "…"

        return f"{type(self).__name__}({', '.join(f'{name}={shown(value)}' for name, value in vars(self).items())})"


@dataclass(frozen=True, repr=False)
class IngestSummary(_Brief):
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


@dataclass(frozen=True, repr=False)
class Run(_Brief):
    id: int
    kind: str  # heads, verbs or slots
    method: str
    current: bool
    summary: dict[str, Any]


@dataclass(frozen=True, repr=False)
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

    def __repr__(self) -> str:
        return f"<TypedArgument {self.verb} {self.slot}={self.head!r} [{self.type or '?'}]>"


TYPED_FIELDS = [own.name for own in fields(TypedArgument)]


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


@dataclass(frozen=True, repr=False)
class Slot(_Brief):
    slot: str
    count: int
    by_count: tuple[Filler, ...]
    by_log_dice: tuple[Filler, ...]


@dataclass(frozen=True, repr=False)
class LexicalSet(_Brief):
    """The commonest heads of one type in one slot of a pattern."""

    slot: str
    type_id: int
    type: str
    count: int
    heads: tuple[str, ...]


@dataclass(frozen=True, repr=False)
class Pattern(_Brief):
    pattern_id: int
    verb: str
    pattern: str
    count: int
    share: float
    slots: tuple[LexicalSet, ...]
    example: str | None
    sense: int | None
    idiom: bool
    gloss: str | None

    @property
    def telling_slots(self) -> tuple[LexicalSet, ...]:
        """The sets that say more than their type's name does: the object's first, and none led by a class."""
        sets = [own for own in self.slots if own.heads and not own.heads[0].startswith("<")]
        return tuple(sorted(sets, key=lambda own: own.slot != "obj")[:3])


@dataclass(frozen=True, repr=False)
class Sense(_Brief):
    """Patterns that mean much the same, commonest first. `sense` is None in a run that made no senses."""

    sense: int | None
    count: int
    share: float
    patterns: tuple[Pattern, ...]
    example: str | None


@dataclass(frozen=True)
class Alternation:
    """Two patterns whose slots share their fillers, as in "broke the glass" and "the glass broke"."""

    alternation: str
    pattern_id: int
    pattern: str
    other_pattern_id: int
    other_pattern: str
    score: float


@dataclass(frozen=True)
class Neighbour:
    kind: str  # verb or noun
    word: str
    similarity: float


@dataclass(frozen=True, repr=False)
class VerbClass(_Brief):
    class_id: int
    size: int
    central: tuple[str, ...]
    frames: tuple[str, ...]  # those that set it apart, as do
    preferences: tuple[str, ...]
    family: int | None  # a broader group of classes
    patterns: tuple[str, ...]  # those that its verbs share, with ~ for the verb


@dataclass(frozen=True, repr=False)
class Verb(_Brief):
    """All that the lexicon says of one entry. Class and neighbours go by its lemma, as do a bare verb's frames."""

    verb: str
    lemma: str
    count: int
    patterns: tuple[Pattern, ...]
    frames: tuple[FrameCount, ...]
    slots: tuple[Slot, ...]
    verb_class: VerbClass | None
    similar: tuple[Neighbour, ...]
    related: tuple[str, ...]  # the lemma's other entries
    alternations: tuple[Alternation, ...]

    @property
    def senses(self) -> tuple[Sense, ...]:
        groups = [tuple(own) for _, own in groupby(self.patterns, lambda pattern: pattern.sense)]
        return tuple(
            Sense(own[0].sense, sum(p.count for p in own), sum(p.share for p in own), own, own[0].example)
            for own in groups
        )

    def _repr_html_(self) -> str:
        return notebook.tables(
            f"{self.verb.replace('_', ' ')}: {self.count:,} uses",
            (
                ["sense", "pattern", "share"],
                [(str(own.sense or ""), own.pattern, f"{own.share:.0%}") for own in self.patterns[:10]],
            ),
            (["frame", "share"], [(own.frame, f"{own.share:.0%}") for own in self.frames[:5]]),
            (["slot", "heads"], [(own.slot, ", ".join(f.head for f in own.by_count)) for own in self.slots]),
        )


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
    use_id: int = 0
    heads: tuple[str, ...] = ()  # of each mark
    counted: int = 0  # the mark that was asked for

    @property
    def about(self) -> list[str]:
        """The metadata in brief, to show beside the sentence."""
        return [f"{key}: {str(value)[:60]}" for key, value in self.metadata.items()][:8]


@dataclass(frozen=True, repr=False)
class Concordance(_Brief):
    """Some lines of the `count` that were asked for. There is one for each use, or `by_argument` for each argument.

    `asked` says in words what each condition was taken to mean. `listed` is the lexicon's own count, if it has one:
    metadata is no part of that, and a build's counts are those of the corpus that it saw.
    """

    verb: str | None
    asked: dict[str, str]
    by_argument: bool
    count: int
    listed: int | None
    offset: int
    lines: tuple[Example, ...]


@dataclass(frozen=True, repr=False)
class Excerpt(_Brief):
    """Part of a stored document: each `sentence` by its number, with its `text`."""

    source: str
    document: str | None
    metadata: dict[str, Any]
    sentences: Page[Row]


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
    """A verb that takes what was searched for. For a type, `pattern` is the commonest that shows it there."""

    verb: str
    slot: str | None
    count: int
    pattern_id: int | None
    pattern: str | None


@dataclass(frozen=True, repr=False)
class SemanticType(_Brief):
    type_id: int
    name: str
    share: float  # of all arguments
    members: tuple[str, ...]
    weight: float | None  # these three are AutoClass's
    strength: float | None
    cross_entropy: float | None
    parent: int | None
    origin: str  # ontology, corpus or user
    gloss: str | None
    count: int  # stored arguments of exactly this type
    total: int  # with those of the types below it
    depth: int


@dataclass(frozen=True, repr=False)
class Passage(_Brief):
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

    @property
    def verb_spans(self) -> list[Span]:
        """The places in `text` of the verbs that have arguments."""
        return sorted({(a.verb_start + n, a.verb_end + n) for a, n in zip(self.arguments, self.shifts, strict=True)})

    @property
    def marks(self) -> list[tuple[int, int, TypedArgument]]:
        """Each argument but the clauses, with the place in `text` of its whole word, name or amount."""
        verbs, placed = self.verb_spans, zip(self.arguments, self.shifts, strict=True)
        return [
            (*whole(self.text, (a.start + n, a.end + n), a.head, verbs), a) for a, n in placed if a.slot != "clause"
        ]

    def _repr_html_(self) -> str:
        marks = [(start, end, a.type or "?", f"{a.slot} of {a.verb}") for start, end, a in self.marks]
        return notebook.marked_text(self.text, self.verb_spans, marks)


class TypedText(Rows[TypedArgument]):
    """The arguments of one text, which a notebook shows in their places."""

    def __init__(self, passage: Passage) -> None:
        super().__init__(passage.arguments, TYPED_FIELDS)
        self._passage = passage

    def _repr_html_(self) -> str:
        return self._passage._repr_html_()
