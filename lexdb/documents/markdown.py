r"""Markdown's prose, traced to its places in the file, and its front matter.

>>> [(unit.text, int(unit.starts[0])) for unit in paragraphs("# News\n\n    code()\n\n> We [won](a.html)\n> it.")]
[('News', 2), ('We won it.', 22)]
"""

import re
import tomllib
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import yaml
from markdown_it import MarkdownIt
from markdown_it.token import Token

from lexdb.documents.document import MAX_DEPTH, DocumentError
from lexdb.documents.paragraphs import units
from lexdb.documents.traced import Traced

_FRONT_MATTER = re.compile(
    r"\A(---|\+\+\+)[ \t]*[\r\n]+(?=#|[\w\"' -]+ *[:=])(.*?)[\r\n](?:\1|\.\.\.)[ \t]*(?![^\r\n])", re.S
)
_NAME = re.compile(r"[\w.-]+(?:\(\))?")  # code that a sentence uses as a word
_NOTE_OR_TASK = re.compile(r"\A\[(?:\^[^\]]+\]:|[ xX]\]) ")
_TOO_DEEP = re.compile(rf"^(?:[ \t]*(?:>|[-*+] )){{{MAX_DEPTH}}}", re.M)


def front_matter(text: str) -> dict[str, Any]:
    """The metadata of a file, which is checked for its nesting too."""
    if _TOO_DEEP.search(text):
        raise DocumentError(f"has lists or quotations nested more than {MAX_DEPTH} deep. Flatten them")
    if not (found := _FRONT_MATTER.match(text)):
        return {}
    try:
        if found[1] == "+++":
            return tomllib.loads(found[2].strip())
        if any(isinstance(event, yaml.AliasEvent) for event in yaml.parse(found[2], yaml.SafeLoader)):
            raise ValueError("an alias could repeat without end")
        fields = yaml.safe_load(found[2])
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        cause = " ".join(str(error).split())[:200]
        raise DocumentError(f"has front matter that cannot be read ({cause}). Mend it") from error
    return fields if isinstance(fields, dict) else {}


def paragraphs(text: str) -> Iterator[Traced]:
    skipped = found.end() if (found := _FRONT_MATTER.match(text)) else 0
    lines = [skipped, *(end.end() for end in re.compile(r"\r\n|\r|\n").finditer(text, skipped)), len(text)]
    parser = MarkdownIt("commonmark", {"maxNesting": 2 * MAX_DEPTH + 2}).enable(["table", "strikethrough"])
    for opening, token in pairwise(parser.disable("text_join").parse(text[skipped:])):
        if opening.type in ("paragraph_open", "heading_open") and token.map:
            start, end = (lines[min(line, len(lines) - 1)] for line in token.map)
            if parts := list(_written(token, text, start, end)):
                yield from units(Traced.joined(parts).sub(_NOTE_OR_TASK, ""))


def _written(inline: Token, text: str, start: int, end: int) -> Iterator[Traced]:
    """The parser keeps no columns, so each stretch of prose is looked for after the last."""
    struck = False
    for token in inline.children or ():
        struck = token.type == "s_open" or (struck and token.type != "s_close")
        if token.type in ("softbreak", "hardbreak"):
            yield Traced.of("\n", start)
        elif token.type == "link_close" and text.startswith("](", start):
            start = max(text.find(")", start, end), start)
        elif token.content:
            wanted = token.markup if token.info == "entity" else token.content
            if (at := text.find(wanted, start, end)) >= 0:
                start = at + len(wanted)
                code = token.type == "code_inline" and _NAME.fullmatch(wanted)
                if (token.type in ("text", "text_special") or code) and not struck:
                    yield Traced.of(wanted.removesuffix("()") if code else wanted, at)
                elif token.type == "html_inline" and wanted.startswith("<br"):
                    yield Traced.of(" ", at)
