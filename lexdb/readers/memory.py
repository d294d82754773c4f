"""Texts that are already in Python: strings, pairs with metadata, spaCy Docs, and pandas or Polars frames."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import polars as pl

from lexdb import readers
from lexdb.base.errors import InputError, printable
from lexdb.readers import parser
from lexdb.readers.batch import Piece
from lexdb.readers.batches import Read
from lexdb.readers.docs import read_docs

if TYPE_CHECKING:
    from spacy.tokens import Doc

SOURCE = "text"
_CHARACTERS_AT_ONCE, _TEXTS_AT_ONCE = 100_000, 2_000
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


@dataclass(frozen=True)
class Record:
    """`doc` is the text's parse, if it came with one."""

    id: str | None
    text: str
    metadata: Mapping[str, Any]
    doc: "Doc | None" = None


def is_doc(given: object) -> bool:
    return hasattr(given, "has_annotation")


def is_frame(given: object) -> bool:
    return isinstance(given, pl.DataFrame) or hasattr(given, "itertuples")


def records(texts: Any, text_column: str = "text", id_column: str | None = None) -> Iterator[Record]:
    """A text's id is the user's, else its place from 0. A text that comes by itself has none."""
    if isinstance(texts, str) or is_doc(texts):
        return iter([_record(None, texts, {})])
    if isinstance(texts, pl.LazyFrame | bytes | Mapping) or not isinstance(texts, Iterable):
        raise InputError(
            f"Cannot read texts from a {type(texts).__name__}. Give a string, a Doc, a list of them, or a frame."
        )
    if is_frame(texts):
        return _of_frame(texts, text_column, id_column)
    numbered = zip(texts.index, texts, strict=True) if hasattr(texts, "iloc") else enumerate(texts)  # type: ignore[attr-defined]
    return (_of_item(place, item, text_column, id_column) for place, item in numbered)


def _of_frame(frame: Any, text_column: str, id_column: str | None) -> Iterator[Record]:
    columns = list(frame.columns)
    for option, name in (("text_column", text_column), ("id_column", id_column)):
        if name is not None and name not in columns:
            listed = printable(", ".join(map(str, columns)))
            raise InputError(f"The frame has no column '{printable(str(name))}'. Give {option}= one of: {listed}.")
    rows = (
        enumerate(frame.iter_rows())
        if isinstance(frame, pl.DataFrame)
        else ((r[0], r[1:]) for r in frame.itertuples(name=None))
    )
    return (_of_item(place, dict(zip(columns, row, strict=True)), text_column, id_column) for place, row in rows)


def _of_item(place: object, item: Any, text_column: str, id_column: str | None) -> Record:
    if isinstance(item, Mapping):
        if text_column not in item:
            raise InputError(f"Item {place} has no '{printable(text_column)}'. Name its text's key with text_column=.")
        item = item[text_column], {key: value for key, value in item.items() if key != text_column}
    text, about = item if isinstance(item, tuple | list) and len(item) == 2 else (item, {})
    key = id_column or "id"
    given = about if isinstance(about, Mapping) else {key: about}
    metadata = {str(name): value for name, value in given.items() if name != key and not _missing(value)}
    return _record(str(place if _missing(given.get(key)) else given[key]), text, metadata)


def _missing(value: object) -> bool:
    return (
        value is None or (isinstance(value, float) and value != value) or type(value).__name__ in ("NAType", "NaTType")
    )


def _record(name: str | None, given: Any, metadata: Mapping[str, Any]) -> Record:
    text = given.text if is_doc(given) else "" if _missing(given) else given
    if not isinstance(text, str):
        raise InputError(
            f"{_called(name)} is a {type(text).__name__}. Give strings, (text, metadata) pairs or spaCy Docs."
        )
    if _UNSTORABLE.search(text + (name or "")):
        raise InputError(f"{_called(name)} holds a NUL or half a surrogate pair. Remove it.")
    return Record(name, text, metadata, given if is_doc(given) and given.has_annotation("DEP") else None)


def _called(name: str | None) -> str:
    return "The text" if name is None else f"The text {name!r}"


def read_records(given: Iterable[Record], model: str | None = None) -> Iterator[Read]:
    """Their parses, in order and many at a time. Offsets count within each text, which is a `part`."""
    group: list[Record] = []
    size = 0
    for record in given:
        if group and (record.doc is None) != (group[0].doc is None):
            yield _read(group, model)
            group, size = [], 0
        group.append(record)
        size += len(record.text)
        if size >= _CHARACTERS_AT_ONCE or len(group) >= _TEXTS_AT_ONCE:
            yield _read(group, model)
            group, size = [], 0
    if group:
        yield _read(group, model)


def _read(group: list[Record], model: str | None) -> Read:
    pieces = tuple(Piece(record.text.encode()) for record in group)
    docs = [record.doc for record in group if record.doc is not None]
    batch = read_docs(docs) if docs else readers.read("text", pieces, parser.chosen_model(model))
    for sentence, cause in batch.faults.head(1).select("sentence", "cause").rows():
        name = group[batch.sentences["part"][sentence]].id
        raise InputError(f"{_called(name)} cannot be read: {cause}. Mend it, or leave it out.")
    sentences = batch.sentences.with_columns(
        document=pl.Series([record.id for record in group], dtype=pl.String).gather(batch.sentences["part"]),
        source=pl.lit(SOURCE),
        number=pl.int_range(1, pl.len() + 1).over("part"),
    )
    return Read("text", pieces, (SOURCE,) * len(group), replace(batch, sentences=sentences))
