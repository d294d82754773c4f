"""Word lists, which live in data files."""

import tomllib
from importlib.resources import files


def word_lists(package: str, name: str) -> dict[str, frozenset[str]]:
    """The lists of a TOML file in a package's data, each a string of words. Its sections only group them."""
    lists = tomllib.loads((files(package) / "data" / name).read_text(encoding="utf-8"))
    flat = {
        k: v for key, value in lists.items() for k, v in (value if isinstance(value, dict) else {key: value}).items()
    }
    return {key: frozenset(words.split()) for key, words in flat.items()}
