"""A whole lexicon as a dictionary: what the published formats are written from."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Place:
    """A slot of a pattern: the ids of its types, and its commonest words."""

    slot: str
    optional: bool = False
    types: list[int] = field(default_factory=list)
    words: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class EntryPattern:
    """`key` stands for it within its verb, from build to build. `complement` is as written in it: that-CLAUSE."""

    key: int
    pattern: str
    count: int
    idiom: bool
    gloss: str | None
    slots: list[Place]
    complement: str | None
    example: str | None
    source: str | None


@dataclass(frozen=True)
class EntrySense:
    sense: int
    patterns: list[EntryPattern]

    @property
    def count(self) -> int:
        return sum(pattern.count for pattern in self.patterns)


@dataclass(frozen=True)
class EntryFrame:
    scf: int
    frame: str
    count: int
    complements: list[str]


@dataclass(frozen=True)
class Entry:
    verb: str
    count: int
    senses: list[EntrySense]
    frames: list[EntryFrame]

    @property
    def headword(self) -> str:
        return self.verb.replace("_", " ")


@dataclass(frozen=True)
class EntryType:
    type_id: int
    name: str
    parent: int | None
    gloss: str | None


@dataclass(frozen=True, repr=False)
class Dictionary:
    """`types` are those that its patterns name, and all above them, each after its parent."""

    corpus: str
    entries: list[Entry]
    types: dict[int, EntryType]
