"""Texts in Python, written out as the files that ingest reads: JSON lines, and CoNLL-U for those that are parsed."""

import json
import os
import re
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice, pairwise
from pathlib import Path
from typing import Any

from lexdb.base.errors import InputError
from lexdb.readers.docs import sentences_of
from lexdb.readers.memory import Record, is_doc, is_frame, records
from lexdb.readers.sources import Unnamed

_FILE_NAME = re.compile(r"\S*|[^\n]*\.\w{1,8}")
_LOOKED_AT = 20


@contextmanager
def as_files(given: Iterable[Any], texts: Any, text_column: str, id_column: str | None) -> Iterator[list[Any]]:
    """The paths among what was `given`, and files that hold the rest of it and `texts`."""
    paths: list[Any] = []
    held = [] if texts is None else [texts]
    for item in given:
        if isinstance(item, str | os.PathLike):
            paths.append(item)
        elif is_doc(item) or is_frame(item) or not isinstance(item, Iterable):
            held.append(item)
        else:
            first = list(islice(rest := iter(item), _LOOKED_AT))
            if _are_paths(first):
                paths += chain(first, rest)
            else:
                held.append(item if hasattr(item, "iloc") else chain(first, rest))
    with tempfile.TemporaryDirectory(prefix="lexdb-") as scratch:
        files = Unnamed(Path(scratch, "texts.jsonl")), Unnamed(Path(scratch, "docs.conllu"))
        with files[0].path.open("w", encoding="utf-8") as raw, files[1].path.open("w", encoding="utf-8") as parsed:
            for record in chain.from_iterable(records(own, text_column, id_column) for own in held):
                if record.doc is not None:
                    parsed.writelines(_conllu(record))
                elif record.text.strip():
                    row = {"id": record.id, text_column: record.text}
                    raw.write(json.dumps(row | dict(record.metadata) | row, ensure_ascii=False, default=str) + "\n")
        filled = [file for file in files if file.path.stat().st_size]
        if held and not filled:
            raise InputError("There is no text to ingest: every one is empty or missing. Check the input.")
        yield paths + filled


def _are_paths(items: list[Any]) -> bool:
    """Strings are paths if one of them names a file, or if all look like names, so that a slip is reported."""
    if not all(isinstance(item, str | os.PathLike) for item in items):
        return False
    names = list(map(os.fspath, items))
    return any(name.strip(".") and os.path.lexists(name) for name in names) or all(map(_FILE_NAME.fullmatch, names))


def _conllu(record: Record) -> Iterator[str]:
    assert record.doc is not None
    opening = [f"newdoc id = {record.id or ''}", *(f"meta::{key} = {value}" for key, value in record.metadata.items())]
    for words in sentences_of(record.doc):
        text = record.text[words[0].offset : words[-1].offset + len(words[-1].form)]
        yield from (f"# {' '.join(comment.split())}\n" for comment in [*opening, f"text = {text}"])
        opening = []
        glued = [word.offset + len(word.form) == following.offset for word, following in pairwise(words)]
        for word, joined in zip(words, [*glued, False], strict=True):
            misc = "|".join(["SpaceAfter=No"] * joined + [f"NER={word.entity}"] * bool(word.entity))
            cells = word.position, word.form, word.lemma, word.upos, word.tag, "", word.head, word.label, "", misc
            yield "\t".join(" ".join(str(cell).split()) or "_" for cell in cells) + "\n"
        yield "\n"
