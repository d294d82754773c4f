"""Collects a batch sentence by sentence, for formats that nest and so cannot be read as columns."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import polars as pl

from lexdb.readers.batch import EDGES, FAULTS, SENTENCES, Batch, assemble


class Word(NamedTuple):
    form: str
    lemma: str | None = None
    tag: str | None = None
    upos: str | None = None
    entity: str | None = None


class Edge(NamedTuple):
    head: int
    dep: int
    label: str
    subtype: str | None = None


class MalformedError(Exception):
    """One sentence cannot be read. `line` and `text` narrow the place, where the sentence spans lines."""

    def __init__(self, cause: str, line: int | None = None, text: str | None = None) -> None:
        super().__init__(cause)
        self.line, self.text = line, text


class Rows:
    def __init__(self, scheme: str) -> None:
        self._scheme = scheme
        self._sentences: list[tuple[object, ...]] = []
        self._tokens: list[tuple[object, ...]] = []
        self._edges: list[tuple[object, ...]] = []
        self._faults: list[tuple[object, ...]] = []

    @contextmanager
    def sentence(self, part: int, line: int, text: str, sent_id: str | None = None) -> Iterator[None]:
        """Open a sentence. A `MalformedError` raised within becomes its fault."""
        self._sentences.append((part, line, self._scheme, None, sent_id, None))
        try:
            yield
        except MalformedError as error:
            self._faults.append((len(self._sentences) - 1, error.line or line, error.text or text, str(error)))

    def add(self, words: Sequence[Word], edges: Iterable[Edge]) -> None:
        sentence = len(self._sentences) - 1
        self._edges.extend([(sentence, *edge) for edge in edges])
        self._tokens.extend((sentence, position, *word) for position, word in enumerate(words, 1))

    def batch(self) -> Batch:
        columns = {"sentence": pl.Int32, "position": pl.Int32} | dict.fromkeys(Word._fields, pl.String)
        return assemble(
            pl.DataFrame(self._sentences, SENTENCES, orient="row"),
            pl.DataFrame(self._tokens, columns, orient="row"),
            pl.DataFrame(self._edges, EDGES, orient="row"),
            [pl.DataFrame(self._faults, FAULTS, orient="row")],
        )


def word_number(text: str) -> int:
    """An index as a file writes it."""
    if not (text.isascii() and text.isdigit() and len(text) < 9):
        raise MalformedError(f"'{text}' is not a word number")
    return int(text)
