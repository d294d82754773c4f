"""Two small tables from WordNet 3.0, derived by scripts/wordnet_tables.py. See data/WORDNET-NOTICE.txt."""

from functools import cache
from importlib.resources import files

from lexdb.base.compression import zstd


@cache
def _table(name: str) -> dict[str, str]:
    text = zstd.decompress((files("lexdb.induction") / "data" / f"{name}.tsv.zst").read_bytes()).decode()
    return dict(line.split("\t") for line in text.split("\n"))


def hypernyms(noun: str) -> list[str]:
    """The names of the noun's first sense and of the senses above it, nearest first."""
    return _table("hypernyms").get(noun, "").split()


def synsets(verb: str) -> list[list[str]]:
    """The other members of each of the verb's synsets, commonest sense first."""
    return [synset.split() for synset in _table("synonyms").get(verb, "").split("|") if synset]
