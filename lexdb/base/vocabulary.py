"""Which strings are English words, and how they are spelt. scripts/vocabulary.py derives the tables."""

from functools import cache
from importlib.resources import files

import polars as pl

from lexdb.base.compression import zstd


def _unpacked(name: str) -> bytes:
    return zstd.decompress((files("lexdb.base") / "data" / name).read_bytes())


@cache
def _spellings() -> frozenset[str]:
    return frozenset(_unpacked("spellings.txt.zst").decode().split("\n"))


def is_word(text: str) -> bool:
    """Whether it is a common word in any case, and not only a name.

    >>> is_word("Government"), is_word("ment")
    (True, False)
    """
    return text.lower() in _spellings()


@cache
def names() -> dict[str, str]:
    """The words and pairs of words that mostly have capitals, by their lower case.

    >>> names()["ibm"], names()["new york"]
    ('IBM', 'New York')
    """
    return {spelling.lower(): spelling for spelling in _spellings() if not spelling.islower()}


@cache
def lemmas() -> pl.DataFrame:
    """The `lemma` of each `form` as a noun, verb or adj (`pos`). A form's likeliest comes first."""
    return pl.read_csv(_unpacked("lemmas.tsv.zst"), separator="\t", quote_char=None, infer_schema=False)
