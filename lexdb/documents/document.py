"""What is taken from a saved document, and the limits within which one is read."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

MAX_BYTES = 100_000_000  # unpacked
MAX_PAGES = 5_000
MAX_DEPTH = 100  # of Markdown's lists and quotations, and of metadata; libxml2 stops at 256 elements

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


class DocumentError(Exception):
    """A damaged or excessive document. The message goes on from its name: "is cut off. Copy it again"."""


class NoProseError(DocumentError):
    """A sound file that holds nothing to read."""


@dataclass(frozen=True)
class Document:
    paragraphs: list[str]
    metadata: dict[str, Any] = field(default_factory=dict)

    @property
    def text(self) -> str:
        """What offsets count in: a paragraph a line, with a blank line after each."""
        return "".join(paragraph + "\n\n" for paragraph in self.paragraphs)


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise DocumentError(f"unpacks to more than {MAX_BYTES // 10**6} MB, the limit for one document. Split it")


def raised(text: str) -> str:
    """A superscript number in characters of its own, so that cleaning can tell a note's mark from part of a word.

    >>> raised("12,14"), raised("nd")
    ('¹²,¹⁴', 'nd')
    """
    return text.translate(_RAISED) if text.strip().strip("0123456789,–-") == "" else text


def as_json(metadata: Mapping[str, Any]) -> str | None:
    """Metadata as PostgreSQL will take it, or None if there is none. A blank value is no value.

    >>> as_json({"title": "A\\0B", "score": float("nan"), "author": "", "pages": [1, 2]})
    '{"title": "A\ufffdB", "pages": [1, 2]}'
    """
    kept = {key: value for key, value in _storable(metadata, 0).items() if value not in (None, "")}
    return json.dumps(kept, ensure_ascii=False) if kept else None


def _storable(value: Any, depth: int) -> Any:
    if depth > MAX_DEPTH:
        raise DocumentError(f"has metadata that is nested more than {MAX_DEPTH} deep. Flatten it")
    if isinstance(value, Mapping):
        return {_storable(str(key), depth): _storable(own, depth + 1) for key, own in value.items()}
    if isinstance(value, list | tuple):
        return [_storable(own, depth + 1) for own in value]
    if isinstance(value, float):
        return value if value - value == 0 else None
    if value is None or isinstance(value, int):
        return value
    return str(value).encode(errors="replace").decode().replace("\0", "\ufffd")
