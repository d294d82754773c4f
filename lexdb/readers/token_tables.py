"""Parses in columns of their own naming, rewritten as CoNLL-U: CoNLL-U Plus, and UDPipe's and spacyr's data frames."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from lexdb.documents.document import DocumentError
from lexdb.documents.records import Record
from lexdb.readers.batch import Piece

_COLUMNS = ["ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC"]
_NEEDED = ["ID", "FORM", "HEAD", "DEPREL"]
# UDPipe's name for each column, then spacyr's.
_IN_FRAMES = [
    ["token_id"], ["token"], ["lemma"], ["upos", "pos"], ["xpos", "tag"], ["feats"], ["head_token_id"], ["dep_rel"],
    ["deps"], ["misc"],
]  # fmt: skip


def in_ten_columns(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """Every line keeps its number."""
    names: list[str] = []
    for piece in pieces:
        lines = piece.text.split("\n")
        for n, line in enumerate(lines):
            if declared := re.match(r"#\s*global\.columns\s*=(.*)", line):
                names = declared[1].upper().split()
            elif line.strip() and not line.startswith("#"):
                if missing := [name for name in _NEEDED if name not in names]:
                    raise DocumentError(f"lacks {' and '.join(missing)} in its global.columns. Parse it first")
                cells = line.rstrip().split("\t")
                if len(cells) != len(names):
                    raise DocumentError(
                        f"has {len(cells)} cells at line {piece.line + n}, but {len(names)} global.columns. Mend it"
                    )
                row = dict(zip(names, cells, strict=True))
                lines[n] = "\t".join(row.get(name, "_") for name in _COLUMNS)
        yield replace(piece, data="\n".join(lines).encode())


def conllu_of(records: Iterable[Record]) -> Iterator[tuple[int, str]]:
    """Each sentence, with the line of its first row."""
    document = None
    rows = ((line, {name.lower(): cell for name, cell in row.items()}) for line, row in records)
    for (name, *_), own in groupby(
        rows, lambda r: [r[1].get(key) for key in ("doc_id", "paragraph_id", "sentence_id")]
    ):
        numbered = list(own)
        line, first = numbered[0]
        if missing := [names[0] for names in _IN_FRAMES[6:8] if names[0] not in first]:
            raise DocumentError(f"has no {' or '.join(missing)} at line {line}. Save tokens that were parsed")
        opening = f"# newdoc id = {' '.join(name.split())}\n" if name and name != document else ""
        opening += f"# text = {' '.join(first['sentence'].split())}\n" if first.get("sentence") else ""
        document = name
        yield line, opening + "".join(_word(row) for _, row in numbered) + "\n"


def _word(row: dict[str, str]) -> str:
    cells = [next((row[name] for name in names if name in row), "") for names in _IN_FRAMES]
    cells = [" ".join(cell.split()) or "_" if cell != "NA" or n == 1 else "_" for n, cell in enumerate(cells)]
    cells[0], cells[6] = cells[0].removesuffix(".0"), cells[6].removesuffix(".0")  # as pandas writes them
    if cells[6] == cells[0]:  # spacyr's root is its own head
        cells[6] = "0"
    if entity := re.fullmatch(r"(\w+)_([BI])", row.get("entity", "")):
        cells[9] = f"NER={entity[2]}-{entity[1]}"
    return "\t".join(cells) + "\n"
