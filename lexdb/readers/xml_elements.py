"""XML, one sentence element at a time. No DTD is ever read, so no entity can reach outside the file."""

import re
from collections.abc import Callable, Sequence
from xml.etree import ElementTree
from xml.parsers import expat

from lexdb.readers.batch import Batch, Piece
from lexdb.readers.rows import Edge, MalformedError, Rows, Word

Parse = tuple[Sequence[Word], Sequence[Edge]]


def read_elements(
    pieces: Sequence[Piece], tag: str, scheme: str, parse: Callable[[ElementTree.Element], Parse]
) -> Batch:
    rows = Rows(scheme)
    for part, piece in enumerate(pieces):
        before, *elements = re.split(rf"(?=<{tag}[\s>/])", piece.text)
        line = piece.line + before.count("\n")
        for element in elements:
            with rows.sentence(part, line, element.partition("\n")[0]):
                rows.add(*parse(_parsed(element, tag, line)))
            line += element.count("\n")
    return rows.batch()


def _parsed(text: str, tag: str, line: int) -> ElementTree.Element:
    body, closing, _ = text.rpartition(f"</{tag}>")
    if not closing:
        raise MalformedError(f"<{tag}> is never closed; is the file cut off?")
    try:
        return ElementTree.fromstring(body + closing)
    except ElementTree.ParseError as error:
        raise MalformedError(
            f"bad XML at line {line + error.position[0] - 1}: {expat.ErrorString(error.code)}"
        ) from error


def attribute(element: ElementTree.Element, name: str) -> str:
    if (value := element.get(name)) is None:
        raise MalformedError(f"<{element.tag}> has no {name} attribute")
    return value
