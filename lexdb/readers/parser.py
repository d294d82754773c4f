"""spaCy, loaded once in each process and set up for speed and to keep a word whole."""

import gc
import os
import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate, groupby
from typing import TYPE_CHECKING, Any

from lexdb.base import downloads
from lexdb.base.errors import LexdbError
from lexdb.base.lists import word_lists
from lexdb.documents.respelling import respelt

if TYPE_CHECKING:
    from spacy.tokens import Doc

    from lexdb.readers.annotator import Annotator

_BATCH_CHARACTERS = 30_000
_WORD_HYPHEN = re.compile(r"\w-[^\W\d]")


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
    if hasattr(nlp.tokenizer, "infix_finditer"):
        _keep_words_whole(nlp.tokenizer)
    return Annotator(nlp)


def _keep_words_whole(tokenizer: Any) -> None:
    """Split at its hyphen, "re-elect" would be three verbs."""
    infixes = tokenizer.infix_finditer or (lambda _: ())

    def outside_words(text: str) -> Iterator[re.Match[str]]:
        return (
            found for found in infixes(text) if not _WORD_HYPHEN.fullmatch(text, found.start() - 1, found.end() + 1)
        )

    whole = word_lists("lexdb.readers", "words.toml")["whole"]
    tokenizer.infix_finditer = outside_words
    tokenizer.rules = tokenizer.rules | {word: [{"ORTH": word}] for word in whole}


def parse(texts: Sequence[str], model: str | None) -> Iterator["Doc"]:
    """A parse of each text, made as if it were `respelt`."""
    annotated = load(model)
    plain = [respelt(text) for text in texts]
    for _, batch in groupby(zip(accumulate(map(len, plain)), plain, strict=True), lambda t: t[0] // _BATCH_CHARACTERS):
        yield from annotated([text for _, text in batch])
