"""The bundled word lists and corpus statistics."""

import tomllib
from functools import cache
from importlib.resources import files

import polars as pl

DATA = files("lexdb.grammar") / "data"


def _read(name: str) -> dict[str, frozenset[str]]:
    lists = tomllib.loads((DATA / name).read_text(encoding="utf-8"))
    flat = {
        k: v for key, value in lists.items() for k, v in (value if isinstance(value, dict) else {key: value}).items()
    }
    return {key: frozenset(words.split()) for key, words in flat.items()}


WORDS = _read("words.toml")
VERBS = _read("verbs.toml")


@cache
def table(name: str) -> pl.DataFrame:
    return pl.read_csv((DATA / name).read_bytes(), separator="\t", quote_char=None, comment_prefix="#")
