"""The formats that lexdb reads: how each is recognised, and where a file of it may be cut."""

import re
from dataclasses import dataclass

from lexdb.base.errors import InputError


@dataclass(frozen=True)
class Format:
    name: str
    signature: str  # found near the start of such a file
    boundary: str  # a piece may end where this ends
    piece_size: int  # bytes: enough for a fraction of a second's work, or a few seconds' parsing
    raw: bool = False  # needs the parser
    last_resorts: tuple[str, ...] = ()  # worse boundaries, each tried once the piece has grown by its size again
    columnar: bool = False  # read by array operations alone, so that threads can share the work

    def cut(self, text: bytes, start: int) -> int | None:
        """Where a piece can end that reaches its size at `start` in this UTF-8."""
        for times, boundary in enumerate((self.boundary, *self.last_resorts)):
            if found := re.compile(boundary.encode()).search(text, start + times * self.piece_size):
                return found.end()
        return None


_BLANK_LINE = r"\n[ \t\r]*\n"
_AFTER_BLOCK = r"(?<=[^\s>])[ \r]*\n\r?\n(?=[^\s<#])"
_RASP_HEADER = r"\(.*\) -?\d+ ;"
_RASP_RELATION = r"\(\|?(?:ncsubj|ncmod|dobj|det|xcomp|ccomp|aux|conj|iobj|ta)\|? "

FORMATS = {
    found.name: found
    for found in (
        Format("conll", r"^\d+\t(?:[^\t\n]*\t){7}|^# (?:sent_id|newdoc)\b", _BLANK_LINE, 16_000_000, columnar=True),
        Format("rasp-xml", r"\A\s*<(?s:.{0,2000}?)<lemma-list", r"</sentence>", 4_000_000),
        Format("ccg-xml", r"\A\s*<(?s:.{0,2000}?)<(?:candc>|lf )", r"</ccg>", 4_000_000),
        Format("ccg-auto", r"^(?:CCG:\d+:)?\(<[TL] ", r"\)\s*\n(?=ID=|SENTENCE:|\(<)", 2_000_000),
        Format("candc-deps", r"^\S+_\d+ \S*[/\\]\S* \d+ \S+_\d+(?: |$)", _AFTER_BLOCK, 1_000_000),
        Format("candc", r"^<c> \S+\||^\([a-z_2]+ (?:\S+ )?\S+_\d+ \S+_\d+[ )]", _AFTER_BLOCK, 5_000_000),
        Format(
            "rasp",
            rf"^{_RASP_HEADER}|^%LB |^{_RASP_RELATION}.*\)\s*$",
            rf"\n(?={_RASP_HEADER}|\d+\r?\n|[^\s(]+_[A-Z])",
            6_000_000,
        ),
        Format("jsonl", r'\A\s*\{[ \t]*"|\A(?:.*\n){1,3}\{[ \t]*".*\}\s*$', r"\n", 150_000, raw=True),
        Format(
            "text",
            r"",
            r"\n\s*\n",
            100_000,
            True,
            (r"[.!?](?:[\"']|”|’)? *[\r\n]+", r"[.!?] (?=[A-Z])", r"\s", r"(?=[^\x80-\xbf])"),
        ),
    )
}

_UNREADABLE = {
    "RASP 1 output": r"^\(\|?(?:detmod|clausal)\|? "
    r"|\A(?![\s\S]*^\(\|?dobj\|? \S+ \S+\))[\s\S]*^\(\|?dobj\|? \S+ \S+ _\)",
    "a CCGbank PARG file": r'\A\s*<s id="[^"]*"> \d+',
    "C&C or Boxer Prolog output": r"^(?:ccg|sem|der)\(\d+,",
    "Penn Treebank brackets": r"\A\s*(?:\(\s*)?\((?:ROOT|TOP|S|S1|SINV|SBARQ|FRAG|NP)[-\w]*\s+\(",
    "Stanford typed dependencies": r"^[a-z_:]+\(\S+-\d+'*, \S+-\d+'*\)\s*$",
    "AMR": r"^\(\w+ / [\w-]+\s*\n\s+:",
    "CoNLL-2009": r"\A1\t(?:[^\t\n]*\t){7}\d+\t(?:[^\t\n]*\t){4}",
    "CoNLL with spaces for tabs": r"^1 +(?:\S+ +){5}\d+ +\S+ +\S+ +\S+\s*$",
    "a table or word list without ten CoNLL columns": r"\A(?:\s*(?:[^\s]+\t[^\n]*|-DOCSTART-.*)(?:\n|\Z)){2}",
    "tagged text without parses": r"\A\s*(?:\S+[_/|][A-Z][A-Z0-9$]{0,5}\s+){3}",
    "a JSON document, not JSON lines": r'\A\s*(?:\[\s*[{"]|\{\s*\n)',
    "XML or HTML of another kind": r"\A\s*<(?:\?xml|!DOCTYPE|!doctype|html|root>|\w+[^<>\n]*>\s*<\w)",
    "a PDF or RTF document": r"\A(?:%PDF-|\{\\rtf)",
}
_LOOKALIKES = {"rasp": "RASP 1 output", "conll": "CoNLL-2009"}


def recognise(start: str, source: str) -> Format:
    """The format of a file that begins with `start`. Parser output of another kind is refused by name."""
    start = start.replace("\r\n", "\n").replace("\r", "\n")
    found = next(known for known in FORMATS.values() if re.search(known.signature, start, re.MULTILINE))
    for name, signature in _UNREADABLE.items():
        if (found.raw or name == _LOOKALIKES.get(found.name)) and re.search(signature, start, re.MULTILINE):
            raise InputError(
                f"{source} looks like {name}, which lexdb does not read. Convert it to CoNLL-U or JSON lines, "
                "or pass --from text if it is prose."
            )
    return found


def named(name: str) -> Format:
    aliases = {"conllu": "conll", "conllx": "conll", "cnc": "candc", "auto": "ccg-auto", "json": "jsonl"}
    if found := FORMATS.get(aliases.get(name, name)):
        return found
    raise InputError(f"There is no format '{name}'. Choose from: {', '.join(FORMATS)}.")
