"""Vectors for words in their sentences, from a small pretrained transformer."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import groupby
from typing import Any
from unicodedata import normalize

import numpy as np

from lexdb.base import downloads, settings
from lexdb.base.waiting import result_of
from lexdb.base.workers import workers

WIDTH = 384
Span = tuple[str, int, int]  # a sentence, and where a word starts and ends in it
_LONGEST, _STEP = 600, 200  # characters: of a longer sentence, a window is read
_MOST_PIECES = 510
_WORD = re.compile(r"[\w\u0300-\u036f\xad]+|\S")


@cache
def _loaded() -> tuple[Any, Any]:
    import onnxruntime
    import tokenizers

    network, vocabulary = downloads.encoder_files()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # each thread has a sentence of its own
    tokenizer = tokenizers.Tokenizer.from_str(vocabulary.decode())
    tokenizer.padding = None
    return onnxruntime.InferenceSession(network, options, ["CPUExecutionProvider"]), tokenizer.compile()


@lru_cache(maxsize=200_000)
def _pieces(word: str) -> list[int]:
    return _loaded()[1].encode(normalize("NFKC", word), add_special_tokens=False).ids


def _in_pieces(text: str) -> list[tuple[int, int, int]]:
    return [(piece, *word.span()) for word in _WORD.finditer(text) for piece in _pieces(word[0])]


def _windowed(text: str, start: int, end: int) -> Span:
    first = max(start // _STEP - 1, 0) * _STEP if len(text) > _LONGEST else 0
    return text[first : first + _LONGEST], start - first, end - first


def encode(spans: Sequence[Span]) -> np.ndarray:
    """Spans × 2 × WIDTH: the mean vector of each span's pieces, and that of its sentence.

    Neighbours in one sentence share the work. Sentences are never batched: the network rounds to eight bits by the
    range of its whole input, so each would depend on the others.
    """
    session, tokenizer = _loaded()
    opening, closing = tokenizer.encode("").ids
    vectors = np.zeros((len(spans), 2, WIDTH), dtype=np.float32)

    def read(pieces: list[tuple[int, int, int]], own: list[tuple[int, Span]]) -> None:
        ids, starts, ends = np.array([(opening, 0, 0), *pieces[:_MOST_PIECES], (closing, 0, 0)]).T[:, None]
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        states = session.run(None, given)[0][0]
        rows, bounds = zip(*((row, span[1:]) for row, span in own), strict=True)
        first, last = np.array(bounds).T[..., None]
        inside = ((starts < last) & (ends > first)).astype(np.float32)
        vectors[rows[0] : rows[-1] + 1, 0] = inside @ states / inside.sum(axis=1, keepdims=True).clip(1)
        vectors[rows[0] : rows[-1] + 1, 1] = states.mean(axis=0)

    sentences = groupby(enumerate(_windowed(*span) for span in spans), lambda numbered: numbered[1][0])
    with workers(settings.cores(), False, None) as pool:
        for reading in [pool.executor.submit(read, _in_pieces(text), list(own)) for text, own in sentences]:
            result_of(reading)
    return vectors
