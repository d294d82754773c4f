"""The verb behind a noun: from the bundled table, or for a domain's own words from their prefixes and suffixes.

>>> [derivation_of(noun).verb for noun in ("sale", "overexpression", "ubiquitylation", "immunostaining")]
['sell', 'overexpress', 'ubiquitylate', 'immunostain']
>>> derivation_of("station"), derivation_of("buyer")
(None, None)
"""

from dataclasses import dataclass, replace
from functools import cache, lru_cache

from lexdb.grammar.lists import EVENTS, table

ROLES = [f"{kind}_{role}" for kind in ("agent", "thing") for role in ("alone", "subj", "obj")]
_USUAL_ROLES = (1, 3, 1, 1, 1, 4)  # added to every verb's counts, and all that is known of a new one
_SUFFIXES = {"ification": "ify", "ization": "ize", "isation": "ise", "ation": "ate", "ction": "ct"}
_SHORTEST_STEM = 4


@dataclass(frozen=True)
class Derivation:
    """The columns of data/event_nouns.tsv."""

    verb: str
    event: int = 100
    content: int = 0
    prepositions: frozenset[str] = frozenset()
    roles: tuple[int, ...] = _USUAL_ROLES


@cache
def _listed() -> dict[str, tuple[str | None, int, int, str | None, *tuple[int | None, ...]]]:
    return table("event_nouns.tsv").rows_by_key("noun", unique=True)


@cache
def agent_nouns() -> frozenset[str]:
    return frozenset(table("agent_nouns.tsv")["noun"])


def by_suffix(noun: str) -> str | None:
    for suffix, ending in _SUFFIXES.items():
        if noun.endswith(suffix) and len(noun) >= len(suffix) + _SHORTEST_STEM:
            return noun.removesuffix(suffix) + ending
    return None


@lru_cache(maxsize=200_000)
def derivation_of(noun: str) -> Derivation | None:
    listed = _listed()
    if noun in listed:
        verb, event, content, prepositions, *counts = listed[noun]
        roles = tuple((count or 0) + usual for count, usual in zip(counts, _USUAL_ROLES, strict=True))
        return Derivation(verb, event, content, frozenset((prepositions or "").split()), roles) if verb else None
    for cut in range(2, len(noun) - _SHORTEST_STEM):
        stem, prefix = noun[cut:], noun[:cut]
        base = derivation_of(stem) if stem in listed and prefix.removesuffix("-") in EVENTS["prefixes"] else None
        if base and (base.verb != stem or prefix.endswith("-")):  # a "discount" is no kind of count
            return replace(base, verb=prefix + base.verb, event=base.event + base.content, content=0)
    verb = by_suffix(noun) if noun.isalpha() else None
    return Derivation(verb) if verb else None
