"""A dictionary as TEI Lex-0, as OntoLex-Lemon in Turtle, or as one HTML page.

Each is a template, written as a stream. XML and HTML escape all that they are given; in Turtle, text passes through
rdflib's literals, and names through `identifier`.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined

from lexdb.base.dictionary import Dictionary
from lexdb.base.errors import harmless
from lexdb.base.files import opening, replacing

_TEMPLATES = {"tei": "dictionary.xml", "ontolex": "dictionary.ttl", "html": "dictionary.html"}
# LexInfo's property for each slot, for each complement of a frame, and for each of a pattern.
_ROLES = {
    "subject": "subj",
    "directObject": "obj NP",
    "indirectObject": "recipient",
    "prepositionalObject": "pp PP",
    "sententialClause": "clause S THAT AS-IF that-CLAUSE as-if-CLAUSE QUOTATION",
    "subjunctiveClause": "SUBJUNCTIVE",
    "interrogativeClause": "WH WHAT HOW wh-CLAUSE",
    "interrogativeInfinitiveClause": "WH-TO WHAT-TO HOW-TO",
    "infinitiveClause": "TO FOR-TO BARE to-INFINITIVE INFINITIVE",
    "gerundClause": "ING POSSING V-ING",
    "prepositionalGerundClause": "P-ING P-NP-ING P-POSSING",
    "prepositionalInterrogativeClause": "P-WH P-WH-TO P-WHAT P-WHAT-TO",
    "predicativeAdjective": "ADJ ADJECTIVE",
    "predicativeNominative": "PRED NOUN",
    "adverbialComplement": "ADV",
}
_ROLE_OF = {name: role for role, names in _ROLES.items() for name in names.split()}


def identifier(word: str) -> str:
    """Safe in an xml:id, a fragment and a Turtle name, and different for every word.

    >>> identifier("give_up"), identifier("co-opt")
    ('give_up', 'co-2d-opt')
    """
    return re.sub(r"[^a-z0-9_]", lambda found: f"-{ord(found[0]):x}-", word)


def _text(value: Any) -> Any:
    """Without the characters that XML forbids, or that could drive a terminal."""
    if type(value) is not str or value.isprintable():
        return value
    return re.sub("[\ufffe\uffff]", "\ufffd", " ".join(harmless(value).split()))


@lru_cache(maxsize=50_000)
def _literal(text: str, language: str | None = "en") -> str:
    from rdflib import Literal

    return Literal(_text(text), lang=language).n3()


def _roles(complements: list[str]) -> list[str]:
    """Of two objects the first is indirect. A particle is part of the entry."""
    roles = [_ROLE_OF.get(name.partition(":")[0], "complement") for name in complements if name != "PART"]
    if roles.count("directObject") > 1:
        roles[roles.index("directObject")] = "indirectObject"
    return roles


def lines(format_name: str, dictionary: Dictionary) -> Iterator[str]:
    environment = Environment(
        loader=PackageLoader("lexdb.export"),
        autoescape=format_name != "ontolex",
        finalize=_text,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"id": identifier, "literal": _literal, "roles": _roles}
    entries = dictionary.entries
    slots = {slot.slot for e in entries for sense in e.senses for pattern in sense.patterns for slot in pattern.slots}
    letters: dict[str, list[Any]] = {}
    for entry in entries:
        letters.setdefault(entry.verb[0].upper() if "a" <= entry.verb[:1] <= "z" else "Other", []).append(entry)
    stream = environment.get_template(_TEMPLATES[format_name]).stream(
        **vars(dictionary),
        title=f"The verbs of the corpus '{dictionary.corpus}'",
        uses=sum(entry.count for entry in entries),
        namespace=f"urn:lexdb:{quote(dictionary.corpus, safe='')}:",
        prepositions=sorted(slot[3:] for slot in slots if slot.startswith("pp:")),
        letters=dict(sorted(letters.items(), key=lambda item: (len(item[0]), item[0]))),
    )
    stream.enable_buffering(1000)
    return stream


def write(path: Path, format_name: str, dictionary: Dictionary, force: bool) -> None:
    mark = f"A dictionary that lexdb wrote in the format {format_name}."
    with replacing(path, f"a dictionary ({format_name})", lambda old: mark in opening(old)[:200], force) as file:
        file.writelines(part.encode() for part in lines(format_name, dictionary))
