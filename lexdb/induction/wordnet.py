"""The synonyms of verbs in WordNet 3.0, derived by scripts/wordnet_tables.py."""

from functools import cache
from importlib.resources import files

from lexdb.base.compression import zstd


@cache
def _table() -> dict[str, str]:
    text = zstd.decompress((files("lexdb.induction") / "data" / "synonyms.tsv.zst").read_bytes()).decode()
    return dict(line.split("\t") for line in text.split("\n"))


def synsets(verb: str) -> list[list[str]]:
    """The other members of each of the verb's synsets, commonest sense first."""
    return [synset.split() for synset in _table().get(verb, "").split("|") if synset]
