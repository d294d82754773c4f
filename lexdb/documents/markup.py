"""The paragraphs of a tree of elements, for HTML, JATS, TEI and Word. No DTD is read and no entity expanded."""

import html
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Any

from lxml import etree

from lexdb.documents.document import DocumentError, raised

Element = Any
_END = "\0"  # of a paragraph; no element's text can hold it


def xml_tree(data: bytes, encoding: str | None = "utf-8") -> Element:
    parser = etree.XMLParser(encoding=encoding, resolve_entities=False, remove_comments=True, remove_pis=True)
    try:
        root = etree.fromstring(data.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        raise DocumentError(f"is not sound XML at line {error.lineno}: {error.msg}. Mend it") from error
    for element in root.iter(etree.Element):
        element.tag = element.tag.rpartition("}")[2]
    return root


def paragraphs_in(
    roots: Iterable[Element], inline: Collection[str], spelt: Callable[[Element], str | None]
) -> list[str]:
    """Any element that is not `inline` stands apart. Where `spelt` gives a text, that stands for the element."""

    def parts(element: Element) -> Iterator[str]:
        if element.tag is etree.Entity:
            yield html.unescape(element.text)
        elif (text := spelt(element)) is not None:
            yield text
        elif element.tag == "sup":
            yield raised("".join(content(element)))
        elif element.tag in inline:
            yield from content(element)
        else:
            yield from (_END, *content(element), _END)

    def content(element: Element) -> Iterator[str]:
        yield element.text or ""
        for child in element:
            yield from parts(child)
            yield child.tail or ""

    found = "".join(part for root in roots for part in (*parts(root), _END)).split(_END)
    return [text for paragraph in found if (text := " ".join(paragraph.split()))]


def apart(text: str = "") -> str:
    """For `spelt`: a paragraph of its own, or only the end of one."""
    return _END + text + _END


def text_of(element: Element | None) -> str:
    return "" if element is None else " ".join(html.unescape("".join(element.itertext())).split())


def is_sentence(text: str) -> bool:
    """Whether a table's cell holds prose."""
    return len(text.split()) > 3 and text.rstrip("\"'”’) ").endswith((".", "!", "?"))
