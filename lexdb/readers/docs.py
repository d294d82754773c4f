"""spaCy Docs that the user has parsed. Their tokens are taken as they are, less those that are white space."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

import polars as pl

from lexdb.readers.batch import EDGES, SENTENCES, TOKENS, Batch, assemble, conform

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span


class Word(NamedTuple):
    position: int
    form: str
    lemma: str
    tag: str
    upos: str
    entity: str
    head: int
    label: str
    offset: int


_WORDS = {name: pl.Int64 if kind is int else pl.String for name, kind in Word.__annotations__.items()}


def sentences_of(doc: "Doc") -> Iterator[list[Word]]:
    return filter(None, map(_words, doc.sents))


def _words(sentence: "Span") -> list[Word]:
    tokens = [token for token in sentence if not token.is_space]
    positions = {token.i: position for position, token in enumerate(tokens, 1)}
    words = []
    for position, token in enumerate(tokens, 1):
        head = token.head if not token.head.is_space else next((t for t in token.ancestors if not t.is_space), token)
        above = 0 if head.i == token.i else positions.get(head.i, 0)
        entity = token.ent_type_ and f"{token.ent_iob_}-{token.ent_type_}"
        label = token.dep_ if above else "ROOT"
        words.append(Word(position, token.text, token.lemma_, token.tag_, token.pos_, entity, above, label, token.idx))
    return words


def read_docs(docs: Sequence["Doc"]) -> Batch:
    """Each Doc is a part, within which offsets count."""
    sentences: list[tuple[int, int, str, str]] = []
    rows = []
    for part, doc in enumerate(docs):
        text = doc.text
        for words in sentences_of(doc):
            begin = words[0].offset
            rows += [(len(sentences), word.offset - begin, *word) for word in words]
            sentences.append((part, 1, "dependency", text[begin : words[-1].offset + len(words[-1].form)]))
    tokens = pl.DataFrame(rows, {"sentence": pl.Int32, "start": pl.Int32, **_WORDS}, orient="row")
    tokens = tokens.with_columns(stop=pl.col("offset") + pl.col("form").str.len_chars(), dep="position")
    placed = pl.DataFrame(
        sentences, {name: SENTENCES[name] for name in ("part", "line", "scheme", "text")}, orient="row"
    )
    return assemble(placed, conform(tokens, TOKENS), conform(tokens, EDGES))
