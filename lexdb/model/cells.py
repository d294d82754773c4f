"""Reads and rewrites what a pattern's template says of one slot: its words, then its types.

>>> template = "[{1}] raise {{doubt, fear}} (about [{2} | {3}])"
>>> cell_of(template, "raise", "obj"), cell_of(template, "raise", "pp:about")
(Cell(words=['doubt', 'fear'], types=[]), Cell(words=[], types=[2, 3]))
>>> with_cell(template, "raise", "obj", Cell(["doubt"], [4]))
'[{1}] raise {{doubt}} | [{4}] (about [{2} | {3}])'
"""

import re
from typing import NamedTuple

_PART = r"(?:\[(?:Anything|\{\d+\}(?: \| \{\d+\})*)\]|\{\{.*?\}\})"
_CELL = rf"{_PART}(?: \| {_PART})*"


class Cell(NamedTuple):
    words: list[str]
    types: list[int]


def _place(template: str, verb: str, slot: str) -> re.Match[str] | None:
    def literal(text: str) -> str:
        return re.escape(text.replace("_", " "))

    after_verb = rf".*? {literal(verb)} "
    before = {"subj": "", "recipient": rf"{after_verb}\(?", "obj": rf"{after_verb}(?:\(?{_CELL}\)? )?"}.get(slot)
    if slot.startswith("pp:"):
        before = rf"{after_verb}(?:.*?[ (])??{literal(slot[3:])} "
    return None if before is None else re.match(rf"{before}({_CELL})", template)


def cell_of(template: str, verb: str, slot: str) -> Cell | None:
    """None if the template lacks the slot. Not to be asked of an idiom's fixed words."""
    if not (found := _place(template, verb, slot)):
        return None
    words = re.match(r"\{\{(.*?)\}\}", found[1])
    rest = found[1][words.end() :] if words else found[1]
    return Cell(words[1].split(", ") if words else [], [int(n) for n in re.findall(r"\d+", rest)])


def with_cell(template: str, verb: str, slot: str, cell: Cell) -> str:
    if not (found := _place(template, verb, slot)):
        return template
    words = cell.words and "{{" + ", ".join(cell.words) + "}}"
    types = cell.types and "[" + " | ".join(f"{{{n}}}" for n in cell.types) + "]"
    written = " | ".join(part for part in (words, types) if isinstance(part, str)) or "[Anything]"
    return template[: found.start(1)] + written + template[found.end(1) :]
