"""The bundled word lists and corpus statistics."""

from functools import cache
from importlib.resources import files

import polars as pl

from lexdb.base.lists import word_lists

DATA = files("lexdb.grammar") / "data"
WORDS = word_lists("lexdb.grammar", "words.toml")
EVENTS = word_lists("lexdb.grammar", "events.toml")
VERBS = word_lists("lexdb.grammar", "verbs.toml")


@cache
def table(name: str) -> pl.DataFrame:
    return pl.read_csv((DATA / name).read_bytes(), separator="\t", quote_char=None, comment_prefix="#")
