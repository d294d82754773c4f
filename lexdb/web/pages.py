"""HTML from templates that escape everything."""

import re
import shlex
from collections.abc import Iterable, Iterator, Mapping
from pathlib import PurePath
from typing import Any
from urllib.parse import urlencode

import jinja2
from jinja2.runtime import Context

from lexdb.base.conditions import written
from lexdb.base.errors import harmless
from lexdb.base.results import Example, Passage, Pattern
from lexdb.export.highlights import sides, typed_stretches

_OF_ONE_REQUEST = "token", "done", "undone", "format"
_OF_ONE_CORPUS = "offset", "pattern", "sense", "where", "exact", "other_corpus"
_SLOTS = {"subj": "subject", "obj": "object"}


def address(path: str, values: Mapping[str, Any]) -> str:
    return f"{path}?{urlencode({name: value for name, value in values.items() if value is not None}, doseq=True)}"


@jinja2.pass_context
def _link(context: Context, path: str, **values: Any) -> str:
    """A link that stays in the page's corpus unless it names another."""
    return address(path, {"corpus": context["corpus"], **values})


@jinja2.pass_context
def _parameters(context: Context, **changes: Any) -> dict[str, list[Any]]:
    """Those of this page, with some changed."""
    given = context["request"].query_params
    values = {name: given.getlist(name) for name in given if name not in _OF_ONE_REQUEST}
    values |= {"corpus": context["corpus"], **changes}
    return {name: own if isinstance(own, list) else [own] for name, own in values.items() if own is not None}


@jinja2.pass_context
def _here(context: Context, path: str | None = None, **changes: Any) -> str:
    return address(path or context["request"].url.path, _parameters(context, **changes))


@jinja2.pass_context
def _in_corpus(context: Context, corpus: str) -> str:
    """The nearest thing to this page that another corpus has."""
    request = context["request"]
    if request.url.path == "/pattern":
        return address("/verb", {"corpus": corpus, "q": request.query_params.get("verb")})
    if request.url.path == "/document" or (request.method != "GET" and request.url.path != "/type-text"):
        return address("/", {"corpus": corpus})
    return _here(context, corpus=corpus, **dict.fromkeys(_OF_ONE_CORPUS))


def _pattern_parts(pattern: Pattern) -> Iterator[tuple[str, int | None]]:
    """A pattern's text in pieces, each with its type_id if it names a type that says something."""
    types = {own.type: own.type_id for own in pattern.slots if own.type != "Anything"}
    for part in re.split(r"((?<=\[)[^][]*(?=\]))", pattern.pattern):
        yield from ((name, types.get(name)) for name in re.split(r"( \| )", part))


def _conditions(example: Example) -> list[str]:
    """Those that would keep a sentence's document."""
    values = (
        (key, own) for key, value in example.metadata.items() for own in (value if isinstance(value, list) else [value])
    )
    return [f"{key}={text}" for key, value in values if len(text := written(value)) <= 80]


templates = jinja2.Environment(
    loader=jinja2.PackageLoader("lexdb.web"),
    autoescape=True,
    finalize=lambda value: type(value)(harmless(value)) if isinstance(value, str) else value,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
templates.globals |= {"link": _link, "here": _here, "parameters": _parameters, "in_corpus": _in_corpus}
templates.globals |= {"sides": sides, "typed_stretches": typed_stretches, "pattern_parts": _pattern_parts}
templates.filters |= {
    "percent": lambda share: "<1%" if 0 < share < 0.005 else f"{share:.0%}",
    "conditions": _conditions,
    "written": written,
    "quoted": shlex.quote,
    "slot": lambda slot: _SLOTS.get(slot, slot),
    "hue": lambda type_id: (type_id or 0) * 137 % 360,
    "thousands": "{:,}".format,
    "spaced": lambda verb: verb.replace("_", " "),
    "file_name": lambda path: PurePath(path).name,
}


def typed_page(passages: Iterable[Passage]) -> Iterator[str]:
    """One self-contained page of highlighted text."""
    return templates.get_template("typed_file.html").generate(passages=passages)
