"""The words that a typed word may be a form of."""

import re
from functools import cache
from importlib.resources import files

from lexdb.base.compression import zstd

_PLURAL = [("s$", ""), ("es$", ""), ("ies$", "y")]
_ENDINGS = {
    "noun": _PLURAL,
    "verb": [*_PLURAL, ("(ed|ing)$", ""), ("(ed|ing)$", "e"), ("ied$", "y"), (r"(.)\1(ed|ing)$", r"\1")],
}


@cache
def _table() -> str:
    """As text: to search it is quicker than to import Polars."""
    return zstd.decompress((files("lexdb.base") / "data" / "lemmas.tsv.zst").read_bytes()).decode()


def lemmas_of(form: str, pos: str) -> list[str]:
    """Of a lower-case "verb" or "noun", the likeliest first. A word that the dictionary lacks has none.

    >>> lemmas_of("sold", "verb"), lemmas_of("found", "verb"), lemmas_of("unfriended", "verb")
    (['sell'], ['find', 'found'], [])
    """
    return re.findall(re.escape(f"\n{form}\t{pos}\t") + "(.*)", _table())


def guessed_lemmas(form: str, pos: str) -> list[str]:
    """For a word that the dictionary lacks. The corpus can choose among them, which spares loading a lemmatiser.

    >>> guessed_lemmas("vlogged", "verb")
    ['vlogg', 'vlogge', 'vlog']
    """
    return [re.sub(ending, stem, form) for ending, stem in _ENDINGS[pos] if re.search(ending, form)]
