"""The bundled lexicon, made by scripts/bundled_lexicon.py."""

from functools import cache
from importlib.resources import files

import polars as pl

from lexdb.model.archive import read_archive


@cache
def bundled() -> dict[str, pl.DataFrame]:
    with (files("lexdb.model") / "data" / "english.lexdb").open("rb") as file:
        return read_archive(file)[1]
