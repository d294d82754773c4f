"""The pieces of any source. A document becomes its text, a table JSON lines, and a table of tokens CoNLL-U."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from importlib import import_module
from itertools import chain, islice

from lexdb.base.errors import InputError, UnsuitedError, printable
from lexdb.documents import records, suitability
from lexdb.documents.document import Document, DocumentError, NoProseError, as_json
from lexdb.documents.records import Record
from lexdb.readers import formats, token_tables
from lexdb.readers.batch import Piece
from lexdb.readers.labels import check_labels
from lexdb.readers.pieces import pieces
from lexdb.readers.sources import Source, opened

# Each is imported when it is first needed.
_DOCUMENTS = {
    "html": ("web_pages", "read"),
    "jats": ("articles", "read_jats"),
    "tei": ("articles", "read_tei"),
    "docx": ("word", "read"),
    "pdf": ("pdf", "read"),
}
_SAMPLE = 20_000  # characters that decide the language
_ROWS_JUDGED = 50


def pieces_of(source: Source) -> Iterator[Piece]:
    try:
        found = _pieces(source)
        first = next(found, Piece(b""))
        if not source.forced and suitability.is_foreign(_words_of(source, first)):
            raise NoProseError(f"is not in English. If it is, pass --from {source.format.name}")
        check_labels(source.format.reader, first.data[: 5 * _SAMPLE].decode(errors="ignore"), printable(source.name))
        yield first
        yield from found
    except DocumentError as error:
        kind = UnsuitedError if isinstance(error, NoProseError) else InputError
        raise kind(printable(f"{source.name} {error}.")) from error


def _pieces(source: Source) -> Iterator[Piece]:
    name = source.format.name
    if name in _DOCUMENTS:
        module, function = _DOCUMENTS[name]
        return _cut(getattr(import_module(f"lexdb.documents.{module}"), function)(_bytes_of(source)), source)
    if name == "markdown":
        from lexdb.documents.markdown import front_matter

        whole = Piece(_bytes_of(source))
        return iter([replace(whole, metadata=as_json(front_matter(whole.text)))])
    if name in ("csv", "parquet"):
        return _json_lines(source)
    if name == "token-table":
        return _gathered(token_tables.conllu_of(table_of(source)[1]), source)
    if name == "conllu-plus":
        return token_tables.in_ten_columns(pieces(source))
    return (replace(piece, text_column=source.text_column or "text") for piece in pieces(source))


def _bytes_of(source: Source) -> bytes:
    if not source.format.binary:
        return b"".join(piece.data for piece in pieces(source))
    with opened(source.name, source.path) as stream:
        return stream.read()


def _cut(document: Document, source: Source) -> Iterator[Piece]:
    if not document.paragraphs:
        raise NoProseError("holds no running text. Check the file")
    offset = 0
    for piece in _gathered(((2 * n + 1, text + "\n\n") for n, text in enumerate(document.paragraphs)), source):
        yield replace(piece, offset=offset, metadata=None if offset else as_json(document.metadata))
        offset += len(piece.text)


def _gathered(texts: Iterable[tuple[int, str]], source: Source) -> Iterator[Piece]:
    """Pieces of whole texts, each of which comes with its line."""
    held: list[bytes] = []
    first = size = offset = 0
    for line, text in texts:
        first = first if held else line
        held.append(text.replace("\0", "\ufffd").encode(errors="replace"))
        if (size := size + len(held[-1])) >= source.format.piece_size:
            yield Piece(b"".join(held), first, offset)
            held, size, offset = [], 0, offset + size
    if held:
        yield Piece(b"".join(held), first, offset)


def table_of(source: Source, wanted: Iterable[str] = ()) -> tuple[list[str], Iterator[Record]]:
    """A table's headings and rows. Its header is the first row with a `wanted` heading, else the first full one."""
    if source.format.binary:
        return records.parquet_records(source.path)
    texts = (piece.text for piece in pieces(source))
    start, names = next(texts), {name.lower() for name in (*wanted, "token_id")}
    header = records.header_of(start, lambda cells: not names.isdisjoint(map(str.lower, cells)))
    header = (
        header or records.header_of(start, lambda cells: sum(map(bool, cells)) > 1) or records.header_of(start, any)
    )
    if header is None:
        raise NoProseError("is a table without a header. Name its columns in its first row")
    lines = (line for text in chain([start], texts) for line in re.findall(r".*\n|.+", text))
    return header[2], records.csv_records(lines, *header)


def _json_lines(source: Source) -> Iterator[Piece]:
    wanted = source.text_column or "text"
    headings, rows = table_of(source, [wanted])
    by_case = {name.lower(): name for name in headings} | {name: name for name in headings}
    if (column := by_case.get(wanted) or by_case.get(wanted.lower())) is None:
        listed = ", ".join(filter(None, headings))[:300]
        raise NoProseError(f"is a table with no column '{wanted}'. Give --text-column one of: {listed}")
    judged = list(islice(rows, _ROWS_JUDGED))
    if not any(isinstance(row.get(column), str) and len(row[column].split()) > 1 for _, row in judged):
        raise NoProseError(f"has single words or none in its column '{column}'. Give --text-column a column of prose")
    name = by_case.get("id") or by_case.get("doc_id")

    def written() -> Iterator[tuple[int, str]]:
        for line, row in chain(judged, rows):
            if text := row.pop(column, None):
                own = {"id": row.pop(name, None)} if name else {}
                yield line, f"{as_json(row | own | {column: text})}\n"

    return (replace(piece, text_column=column) for piece in _gathered(written(), source))


def _words_of(source: Source, piece: Piece) -> str:
    """Some of the source's own words."""
    start = piece.data[:_SAMPLE].decode(errors="ignore")
    if source.format.reader == "conll":
        words = re.findall(r"^\d+\t([^\t]*)", start, re.MULTILINE)
        return " ".join(words) if len(set(words)) > _ROWS_JUDGED else ""
    if source.format.reader == "jsonl":
        cell = rf'{re.escape(json.dumps(piece.text_column, ensure_ascii=False))}\s*:\s*"((?:[^"\\]|\\.)*)'
        written = " ".join(re.findall(cell, start))
        return re.sub(r"\\u([\da-fA-F]{4})|\\.", lambda found: chr(int(found[1] or "20", 16)), written)
    if source.format.name == "markdown":
        return re.sub(r"(?s)```.*?(?:```|\Z)|\A---.*?\n---|\]\(\S*\)|`[^`]*`", " ", start)
    return start if source.format.name in formats.PROSE else ""
