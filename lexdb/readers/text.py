"""Raw text, Markdown, and JSON lines with `text`, an optional `id` and any metadata."""

import json
import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import polars as pl

from lexdb.documents.document import DocumentError, as_json
from lexdb.documents.paragraphs import paragraphs
from lexdb.documents.traced import Traced
from lexdb.readers import parser
from lexdb.readers.batch import (
    DOCUMENTS,
    EDGES,
    FAULTS,
    MAX_WORD_CHARACTERS,
    SENTENCES,
    TOKENS,
    Batch,
    Piece,
    assemble,
    conform,
)

if TYPE_CHECKING:
    from spacy.tokens import Doc

_TOO_LONG = re.compile(rf"(?<!\S)\S{{{MAX_WORD_CHARACTERS + 1}}}")
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_ATTRIBUTES = ["LEMMA", "TAG", "POS", "DEP", "ENT_TYPE", "ENT_IOB", "HEAD", "IDX", "LENGTH", "SENT_START"]
_BEGINS_ENTITY = 3


class _Passage(NamedTuple):
    part: int
    line: int
    document: str | None
    unit: Traced
    offset: int = 0
    fault: str | None = None
    opens: bool = False  # a record
    metadata: str | None = None


def read_markdown(pieces: Sequence[Piece], model: str | None) -> Batch:
    from lexdb.documents import markdown

    return read_text(pieces, model, markdown.paragraphs)


def read_text(
    pieces: Sequence[Piece], model: str | None, units: Callable[[str], Iterator[Traced]] = paragraphs
) -> Batch:
    passages = []
    for part, piece in enumerate(pieces):
        breaks = [found.start() for found in re.finditer("\n", piece.text)]
        passages += [
            _Passage(part, piece.line + bisect_left(breaks, unit.starts[0]), None, unit, piece.offset)
            for unit in units(piece.text)
        ]
    return _parsed(passages, model)


def read_json_lines(pieces: Sequence[Piece], model: str | None) -> Batch:
    return _parsed(
        [
            passage
            for part, piece in enumerate(pieces)
            for number, line in enumerate(piece.text.split("\n"), piece.line)
            if line.strip()
            for passage in _record(part, number, line, piece.text_column)
        ],
        model,
    )


def _integer(digits: str) -> int | str:
    """Python refuses to convert one of thousands of digits."""
    return int(digits) if len(digits) < 1000 else digits


def _record(part: int, number: int, line: str, column: str) -> Iterator[_Passage]:
    record = None
    try:
        record = json.loads(line, parse_int=_integer)
        text = "" if record[column] is None else record[column]  # as a data frame's missing text is saved
        name = "" if record.get("id") is None else str(record["id"])
        fault = "the record holds a NUL or half a surrogate pair" if _UNSTORABLE.search(text + name) else None
        metadata = as_json({key: value for key, value in record.items() if key not in (column, "id")})
    except (json.JSONDecodeError, RecursionError):
        fault = "the line is not valid JSON; is it cut off?"
    except DocumentError as error:
        fault = f"the record {error}"
    except (KeyError, TypeError):
        fault = f'expected a JSON object with a string under "{column}"'
        if isinstance(record, dict) and column not in record:
            fault += f"; give --text-column one of: {', '.join(record)[:300]}".encode(errors="replace").decode()
    if fault:
        yield _Passage(part, number, None, Traced.of(line[:200]), fault=fault)
    else:
        for n, unit in enumerate(paragraphs(text)):
            yield _Passage(part, number, name, unit, opens=n == 0, metadata=metadata)


def _parsed(passages: Sequence[_Passage], model: str | None) -> Batch:
    too_long = f"a word has more than {MAX_WORD_CHARACTERS:,} characters"
    passages = [p._replace(fault=too_long) if not p.fault and _TOO_LONG.search(p.unit.text) else p for p in passages]
    docs = parser.parse([passage.unit.text for passage in passages if not passage.fault], model)
    sentences: list[tuple[object, ...]] = []
    faults, tables, forms, documents = [], [], [], []
    for passage in passages:
        place = (passage.part, passage.line, "dependency", passage.document, None)
        if passage.opens:
            documents.append((len(sentences), passage.metadata))
        if passage.fault:
            faults.append((len(sentences), passage.line, passage.unit.text[:200], passage.fault))
            sentences.append((*place, None))
            continue
        table, texts, words = _table(next(docs), passage, len(sentences))
        sentences += [(*place, text) for text in texts]
        tables.append(table)
        forms += words
    tokens = _tokens(tables, forms, model) if tables else TOKENS.to_frame()
    batch = assemble(
        pl.DataFrame(sentences, SENTENCES, orient="row"),
        tokens,
        conform(tokens.with_columns(dep="position"), EDGES),
        [pl.DataFrame(faults, FAULTS, orient="row")],
    )
    return replace(batch, documents=pl.DataFrame(documents, DOCUMENTS, orient="row"))


def _table(doc: "Doc", passage: _Passage, first_sentence: int) -> tuple[np.ndarray, list[str], list[str]]:
    """A row of numbers for each word, the sentences' texts, and the words."""
    table = doc.to_array([*_ATTRIBUTES]).view(np.int64)
    step, begin, length, opens = table[:, 6:].T
    opens = opens == 1
    opens[0] = True
    sentence, firsts = opens.cumsum() - 1, np.flatnonzero(opens)
    position = np.arange(len(doc)) - firsts[sentence] + 1
    text = passage.unit.text
    end = begin + length
    texts = [text[a:b] for a, b in zip(begin[firsts], end[np.append(firsts[1:], 0) - 1], strict=True)]
    numbers = [
        sentence + first_sentence,
        position,
        np.where(step == 0, 0, position + step),
        begin - begin[firsts][sentence],
        passage.unit.starts[begin] + passage.offset,
        passage.unit.ends[end - 1] + passage.offset,
    ]
    words = [text[a:b] for a, b in zip(begin.tolist(), end.tolist(), strict=True)]
    return np.column_stack([table[:, :6], *numbers]), texts, words


def _tokens(tables: list[np.ndarray], forms: list[str], model: str | None) -> pl.DataFrame:
    strings, table = parser.load(model).nlp.vocab.strings, np.concatenate(tables)

    def spelt(hashes: np.ndarray) -> pl.Series:
        distinct, codes = np.unique(hashes.view(np.uint64), return_inverse=True)
        return pl.Series([strings[key] or None for key in distinct.tolist()], dtype=pl.String).gather(codes)

    names = [
        "lemma",
        "tag",
        "upos",
        "label",
        "entity",
        "iob",
        "sentence",
        "position",
        "head",
        "start",
        "offset",
        "stop",
    ]
    columns = {name: spelt(table[:, n]) if n < 5 else pl.Series(table[:, n]) for n, name in enumerate(names)}
    prefix = pl.when(pl.col("iob") == _BEGINS_ENTITY).then(pl.lit("B-")).otherwise(pl.lit("I-"))
    return pl.DataFrame({"form": forms, **columns}).with_columns(
        pl.col("sentence").cast(pl.Int32), entity=prefix + pl.col("entity")
    )
