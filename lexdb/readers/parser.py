"""spaCy, loaded once in each process and set up for speed without changing its parses."""

import gc
import os
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate, groupby
from typing import TYPE_CHECKING

import numpy as np

from lexdb.base import downloads
from lexdb.base.errors import LexdbError
from lexdb.readers.spelling import SOFT_HYPHEN, TYPESET

if TYPE_CHECKING:
    from spacy.tokens import Doc

    from lexdb.readers.annotator import Annotator

_STRAIGHT = str.maketrans("“”„‘’", '"""\'\'')
_BATCH_CHARACTERS = 30_000


def chosen_model(model: str | None) -> str | None:
    """The user's folder or installed package; None stands for the default, which each machine fetches."""
    return model or os.environ.get("LEXDB_MODEL") or None


@cache
def load(model: str | None) -> "Annotator":
    collecting = gc.isenabled()
    gc.disable()  # loading makes a million objects and frees none
    try:
        return _load(model)
    finally:
        if collecting:
            gc.enable()


def _load(model: str | None) -> "Annotator":
    import spacy
    from thinc.api import use_ops

    from lexdb.readers.annotator import Annotator

    try:
        # Vectors are keyed by hash, so the model's list of 700,000 strings is never needed.
        with use_ops("numpy", use_blis=False):  # NumPy's matrix product is the faster
            nlp = spacy.load(model or downloads.parser_model(), exclude=["senter", "strings"])
    except (OSError, ValueError) as error:
        raise LexdbError(
            f"Cannot load the spaCy model '{model}'. Give --model a model's folder or an installed package."
        ) from error
    if not any("token.dep" in nlp.get_pipe_meta(name).assigns for name in nlp.pipe_names):
        raise LexdbError(f"The spaCy model '{model}' has no dependency parser. Give --model one that has.")
    return Annotator(nlp)


def parse(texts: Sequence[str], model: str | None) -> Iterator["Doc"]:
    """A parse of each text, made as if it were `composed` and its quotes were straight."""
    annotated = load(model)
    plain = [composed(text)[0].translate(_STRAIGHT) for text in texts]
    for _, batch in groupby(zip(accumulate(map(len, plain)), plain, strict=True), lambda t: t[0] // _BATCH_CHARACTERS):
        yield from annotated([text for _, text in batch])


def composed(text: str) -> tuple[str, np.ndarray]:
    """The text in plain spelling; and where each character began, and the last one ended.

    Each accent is joined to its letter, a ligature is taken apart, and a soft hyphen within a word is dropped.

    >>> plain, places = composed("ne\\u0301e \\ufb01t")
    >>> plain == "n\\xe9e fit", places.tolist()
    (True, [0, 1, 3, 4, 5, 5, 6, 7])
    """
    if unicodedata.is_normalized("NFC", text) and not any(mark in text for mark in TYPESET):
        return text, np.arange(len(text) + 1)
    characters: list[str] = []
    places = []
    for place, character in enumerate(text):
        last = characters[-1] if characters else ""
        if last and len(joined := unicodedata.normalize("NFC", last + character)) == 1:
            characters[-1] = joined
        else:
            plain = character if character == SOFT_HYPHEN and not last.isalpha() else TYPESET.get(character, character)
            characters += plain
            places += [place] * len(plain)
    return "".join(characters), np.array([*places, len(text)])
