"""Term lists: a table of `term`, `type` and perhaps `parent`, or an ontology in the OBO format."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from lexdb.base.errors import InputError, Problem, printable
from lexdb.readers import sources
from lexdb.readers.pieces import pieces
from lexdb.readers.tables import _cells

_HEADINGS = {
    "term": ("term", "terms", "word", "words", "name", "noun"),
    "type": ("type", "types", "class", "category", "semantic type", "label"),
    "parent": ("parent", "parents", "parent type", "supertype", "is a"),
}
_TITLE_LINES = 20
_PLAIN, _QUOTED = re.compile(r"(.*?)(?:\s+\{[^{}]*=[^{}]*\})?(?:\s+!.*)?"), re.compile(r'"((?:[^"\\]|\\.)*)"\s*(\w*).*')


class Entry(NamedTuple):
    line: int
    text: str
    term: str
    type: str
    parent: str


@dataclass
class Concept:
    """A [Term] of an OBO file. Of its synonyms, only the exact ones."""

    line: int
    id: str = ""
    name: str = ""
    gloss: str = ""
    obsolete: bool = False
    parents: list[str] = field(default_factory=list)
    synonyms: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class TermList:
    """It has either a table's `entries` or an ontology's `concepts`."""

    name: str
    entries: list[Entry]
    concepts: list[Concept]

    def fault(self, line: int, text: str, cause: str) -> InputError:
        return InputError(str(Problem(self.name, line, text, cause)))


def read_terms(path: Path, name: str) -> TermList:
    if not path.is_file():
        raise InputError(f"{printable(name)}: no such file. Check the path.")
    text = "".join(piece.text for piece in pieces(sources.inspect(name, path, "text")))
    lines, found = [line.strip("\ufeff").strip() for line in re.split(r"\r\n|\r|\n", text)], TermList(name, [], [])
    if "[Term]" in lines or lines[0].startswith("format-version:"):
        found.concepts.extend(own for own in _concepts(lines, found) if not own.obsolete)
    elif text.lstrip().startswith(("<?xml", "<rdf", "@prefix", "{")):
        raise InputError(f"{printable(name)} is neither a table nor OBO. For an ontology, give its .obo release.")
    else:
        found.entries.extend(_entries(text, found))
    if not found.entries and not found.concepts:
        raise InputError(
            f"{printable(name)} has no terms. Give a table with the columns term and type, or an OBO file."
        )
    return found


def _entries(text: str, terms: TermList) -> Iterator[Entry]:
    """Without a header, the columns are taken in order."""
    rows = list(_cells(text, 1))
    places: list[int | None] = [0, 1, 2]
    header: list[str] = []
    for index, (_, _, cells) in enumerate(rows[:_TITLE_LINES]):
        names = [" ".join(cell.lower().replace("_", " ").split()).strip("*:") for cell in cells]
        named = [next((names.index(name) for name in own if name in names), None) for own in _HEADINGS.values()]
        if None not in named[:2]:
            places, header, rows = named, cells, rows[index + 1 :]
            break
        if named[0] is None and None not in named[1:]:
            raise terms.fault(*rows[index][:2], "the header has no column for the terms. Add one called term")
    for line, written, cells in rows:
        term, type_name, parent = (
            normalize("NFKC", cells[n]) if n is not None and n < len(cells) else "" for n in places
        )
        type_name, parent = type_name.removesuffix("."), parent.removesuffix(".")
        if any(cells[len(header) or 3 :]):
            raise terms.fault(line, written, "too many cells. Name the columns in a header, and quote any comma")
        if not type_name or not (term or parent):
            cause = f"the {'term' if type_name else 'type'} is missing. The columns are term, type and perhaps parent"
            raise terms.fault(line, written, f"{cause}, with tabs or commas between them")
        if cells != header:
            yield Entry(line, written, term, type_name, parent)


def _concepts(lines: list[str], terms: TermList) -> list[Concept]:
    """Released ontologies break the format's grammar in their references, so only the tags that matter are parsed."""
    concepts: list[Concept] = []
    own = None
    for number, line in enumerate(lines, 1):
        if re.fullmatch(r"\[\w+\]", line):
            concepts += [own] if (own := Concept(number) if line == "[Term]" else None) else []
        elif own and line and not line.startswith(("!", "#")):
            tag, colon, value = (part.strip() for part in line.partition(":"))
            quoted = tag in ("def", "synonym", "exact_synonym")
            if not colon or not (found := (_QUOTED if quoted else _PLAIN).fullmatch(value)):
                raise terms.fault(number, line, f'this should read {tag}: "text"' if colon else "this is no tag: value")
            value = re.sub(r"\\(.)", lambda escape: " " if escape[1] in "ntW" else escape[1], found[1])
            match tag:
                case "id" | "name":
                    setattr(own, tag, value)
                case "def":
                    own.gloss = value
                case "is_a":
                    own.parents.append(value)
                case "is_obsolete":
                    own.obsolete = value.lower() == "true"
                case "synonym" | "exact_synonym" if tag != "synonym" or found[2] == "EXACT":
                    own.synonyms.append(value)
    for own in (own for own in concepts if not own.id):
        raise terms.fault(own.line, "[Term]", "this term has no id. Give it one")
    return concepts
