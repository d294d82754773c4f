"""The formats that lexdb reads: how each is recognised, and where a file of it may be cut."""

import re
from dataclasses import dataclass, replace
from pathlib import PurePath

from lexdb.base.errors import InputError, UnsuitedError
from lexdb.base.lists import word_lists
from lexdb.documents import records, suitability


@dataclass(frozen=True)
class Format:
    name: str
    signature: str  # found near the start of such a file
    boundary: str  # a piece may end where this ends
    piece_size: int  # bytes: enough for a fraction of a second's work, or a few seconds' parsing
    raw: bool = False  # needs the parser
    last_resorts: tuple[str, ...] = ()  # worse boundaries, each tried once the piece has grown by its size again
    columnar: bool = False  # read by array operations alone, so that threads can share the work
    read_as: str = ""  # the format that it is converted to
    endings: tuple[str, ...] = ()  # of the names of files that are in it, whatever they hold
    magic: bytes = b""  # how a binary file of it begins
    whole: bool = False  # read all at once, and so limited in size

    @property
    def reader(self) -> str:
        return self.read_as or self.name

    @property
    def binary(self) -> bool:
        return bool(self.magic)

    def cut(self, text: bytes, start: int) -> int | None:
        """Where a piece can end that reaches its size at `start` in this UTF-8."""
        for times, boundary in enumerate((self.boundary, *self.last_resorts)):
            if found := re.compile(boundary.encode()).search(text, start + times * self.piece_size):
                return found.end()
        return None


_NEVER = r"\A(?!)"
_BLANK_LINE = r"\n[ \t\r]*\n"
_AFTER_BLOCK = r"(?<=[^\s>])[ \r]*\n\r?\n(?=[^\s<#])"
_RASP_HEADER = r"\(.*\) -?\d+ ;"
_RASP_RELATION = r"\(\|?(?:ncsubj|ncmod|dobj|det|xcomp|ccomp|aux|conj|iobj|ta)\|? "

_TEXT = Format(
    "text",
    r"",
    r"\n\s*\n",
    100_000,
    True,
    (r"[.!?](?:[\"']|”|’)? *[\r\n]+", r"[.!?] (?=[A-Z])", r"\s", r"(?=[^\x80-\xbf])"),
)
_DOCUMENT = replace(_TEXT, signature=_NEVER, read_as="text", whole=True)
_TABLE = Format("csv", _NEVER, r"\n", 150_000, raw=True, read_as="jsonl")
_PROLOGUE = r"\A\s*(?:<[?!][^>]*>\s*)*"
_HTML_BLOCK = r"(?:p|div|h[1-6]|ul|ol|table|section|article|main|blockquote)"
_HTML = (
    rf"(?i)\A\s*<!doctype html|{_PROLOGUE}<(?:html|head|body|meta|title|script|nav|header|{_HTML_BLOCK})[\s>]"
    rf"|\A.{{0,500}}</{_HTML_BLOCK}>"
)
_MARKDOWN = r"\A(?:---|\+\+\+)\s*\n[\w\"-]+ *[:=]|^```|^#{1,6} \S.*\n\n|\w\]\((?:https?:|\.?/)"

FORMATS = {
    found.name: found
    for found in (
        Format("conllu-plus", r"\A\s*#\s*global\.columns\s*=", _BLANK_LINE, 4_000_000, read_as="conll"),
        Format("token-table", _NEVER, r"\n", 4_000_000, read_as="conll"),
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
        replace(
            _DOCUMENT,
            name="jats",
            signature=r"\A\s*<(?s:.{0,5000}?)<(?:front>|article-meta|sec[ >])",
            endings=(".nxml",),
        ),
        replace(
            _DOCUMENT, name="tei", signature=r"\A\s*<(?:(?s:.{0,2000}?)<)?(?:TEI|teiCorpus)[\s>.]", endings=(".tei",)
        ),
        replace(_DOCUMENT, name="html", signature=_HTML, endings=(".html", ".htm", ".xhtml")),
        replace(
            _DOCUMENT, name="markdown", signature=_MARKDOWN, endings=(".md", ".markdown", ".rmd", ".qmd"), read_as=""
        ),
        replace(_DOCUMENT, name="pdf", magic=b"%PDF-"),
        replace(_DOCUMENT, name="docx", magic=b"PK\x03\x04"),
        _TABLE,
        replace(_TABLE, name="parquet", magic=b"PAR1"),
        _TEXT,
    )
}
# Offsets count in the whole text of these: that of the file, or what is extracted from it.
PROSE = {name for name, found in FORMATS.items() if found.reader in ("text", "markdown")}
_NAMES = word_lists("lexdb.readers", "words.toml")

_UNREADABLE = {
    "RASP 1 output": r"^\(\|?(?:detmod|clausal)\|? "
    r"|\A(?![\s\S]*^\(\|?dobj\|? \S+ \S+\))[\s\S]*^\(\|?dobj\|? \S+ \S+ _\)",
    "a CCGbank PARG file": r'\A\s*<s id="[^"]*"> \d+',
    "C&C or Boxer Prolog output": r"^(?:ccg|sem|der)\(\d+,",
    "Penn Treebank brackets": r"\A(?:\*x\*.*|\s)*(?:\(\s*)?(?:\([A-Z][-=\w]*\s*)+\([A-Z$.,:`'-]+ [^\s()]+\)",
    "Stanford typed dependencies": r"^[a-z_:]+\(\S+-\d+'*, \S+-\d+'*\)\s*$",
    "AMR": r"^\(\w+ / [\w-]+\s*\n\s+:",
    "CoNLL-2009": r"\A1\t(?:[^\t\n]*\t){7}\d+\t(?:[^\t\n]*\t){4}",
    "CoNLL with spaces for tabs": r"^1 +(?:\S+ +){5}\d+ +\S+ +\S+ +\S+\s*$",
    "a table or word list without ten CoNLL columns": r"\A(?:\s*(?:[^\s]+\t[^\n]*|-DOCSTART-.*)(?:\n|\Z)){2}",
    "tagged text without parses": r"\A\s*(?:\S+[_/|][A-Z][A-Z0-9$]{0,5}\s+){3}",
    "a JSON document, not JSON lines": r'\A\s*(?:\[\s*[{"]|\{\s*\n)',
    "XML of another kind than JATS or TEI": r"\A\s*<(?:\?xml|!DOCTYPE|!doctype|root>|\w+[^<>\n]*>\s*<\w)",
    "an RTF document": r"\A\{\\rtf",
    "LaTeX": r"^\\(?:documentclass|begin\{document\})",
}
_LOOKALIKES = {"rasp": "RASP 1 output", "conll": "CoNLL-2009"}


def by_magic(first: bytes) -> Format | None:
    return next((known for known in FORMATS.values() if known.binary and first.startswith(known.magic)), None)


def is_backup(name: str) -> bool:
    """Whether an editor left the file."""
    path = PurePath(name)
    return path.name.endswith(("~", "#")) or path.name.startswith("~$") or path.suffix[1:].lower() in _NAMES["backups"]


def recognise(start: str, source: str, text_column: str | None = None) -> Format:
    """The format of a file that begins with `start`. Anything but prose and parser output is refused by name."""
    start = start.replace("\r\n", "\n").replace("\r", "\n")
    ending = PurePath(re.sub(r"\.(?:gz|bz2|xz|zst)$", "", source.lower())).suffix
    if found := next((known for known in FORMATS.values() if ending in known.endings), None):
        return found
    found = next(known for known in FORMATS.values() if re.search(known.signature, start, re.MULTILINE))
    if found.name != "jsonl" and (table := _table(start, ending, text_column or "text", found)):
        return table
    if found.raw and ending[1:] in _NAMES["code"]:
        raise _refusal(source, "source code or settings")
    for name, signature in _UNREADABLE.items():
        doubted = found.name in ("text", "jsonl") or name == _LOOKALIKES.get(found.name)
        if doubted and re.search(signature, start, re.MULTILINE):
            raise _refusal(source, name)
    coded = found.name == "text" or (found.name == "markdown" and "```" not in start and start[0] not in "-+")
    if coded and (kind := suitability.other_than_prose(start)):
        raise _refusal(source, kind)
    return found


def _refusal(source: str, kind: str) -> UnsuitedError:
    return UnsuitedError(
        f"{source} looks like {kind}, which lexdb does not read. Convert it to CoNLL-U or JSON lines, "
        "or pass --from text if it is prose."
    )


def _table(start: str, ending: str, column: str, otherwise: Format) -> Format | None:
    """A table is known by its name, by its header, or by rows that are as wide as a first row of bare names."""

    def has(*names: str) -> bool:
        def fits(cells: list[str]) -> bool:
            return len(cells) > 1 and set(names) <= set(map(str.lower, cells)) and not any(map(_is_phrase, cells))

        return records.header_of(start, fits) is not None

    if has("token_id", "token"):
        return FORMATS["token-table"]
    if not otherwise.raw:
        return FORMATS["csv"] if otherwise.name == "conll" and has(column.lower()) else None
    first, *rows = start.strip().split("\n", 10)
    bare = re.fullmatch(r'"?[A-Za-z_][\w.]*"?(?:([,;])"?[A-Za-z_][\w .]*"?)+', first)
    regular = bare and rows and all(row.count(bare[1]) >= first.count(bare[1]) for row in rows[:3])
    return (
        FORMATS["csv"]
        if ending in (".csv", ".tsv") or regular or (otherwise.name == "text" and has(column.lower()))
        else None
    )


def _is_phrase(cell: str) -> bool:
    return len(cell.split()) > 2 or cell.endswith((".", "!", "?"))


def named(name: str) -> Format:
    aliases = {"conllu": "conll", "conllx": "conll", "cnc": "candc", "auto": "ccg-auto", "json": "jsonl"}
    aliases |= {
        "tsv": "csv",
        "md": "markdown",
        "conllup": "conllu-plus",
        "udpipe": "token-table",
        "spacyr": "token-table",
    }
    if found := FORMATS.get(aliases.get(name, name)):
        return found
    raise InputError(f"There is no format '{name}'. Choose from: {', '.join(FORMATS)}.")
