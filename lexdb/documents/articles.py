"""JATS and TEI: the running text, without reference lists, tables, formulas, notes and citation marks."""

import re

from lexdb.documents.document import Document
from lexdb.documents.lists import WORDS
from lexdb.documents.markup import Element, paragraphs_in, text_of, xml_tree

_CITED = "\ue000[^\ue001]*\ue001"
_NUMBERED = "\ue000[\\W\\d]*\ue001"
_MARKS = re.compile(rf" ?[\[(](?:{_CITED}[ ,;–-]*)+[\])]| ?{_NUMBERED}(?:[ ,;–-]{{0,2}}{_NUMBERED})*")


def read_jats(data: bytes) -> Document:
    root = xml_tree(data)
    parts = root.xpath("//article-meta/title-group/article-title | //article-meta/abstract | //body")
    # A figure may stand in the middle of a sentence, so captions come last.
    parts += root.xpath("//fig/caption")
    about = root.find(".//article-meta")
    metadata = {}
    if about is not None:
        names = about.xpath(".//contrib[not(@contrib-type) or @contrib-type='author']/name")
        authors = (" ".join(text_of(name.find(part)) for part in ("given-names", "surname")).strip() for name in names)
        dates = [[text_of(date.find(part)) for part in ("year", "month", "day")] for date in about.iter("pub-date")]
        date = max(dates, key=lambda parts: sum(map(bool, parts)), default=[])
        metadata = {
            "title": text_of(about.find(".//article-title")),
            "author": "; ".join(authors),
            "date": "-".join(part.zfill(2) for part in date if part.isdigit()),
            "journal": text_of(root.find(".//journal-title")),
            "doi": text_of(about.find("article-id[@pub-id-type='doi']")),
        }
    return Document(_uncited(paragraphs_in(parts, WORDS["jats_inline"], _in_jats)), metadata)


def _in_jats(element: Element) -> str | None:
    if element.tag == "xref" and element.get("ref-type") in ("bibr", "fn", "table-fn"):
        return "" if element.get("ref-type") != "bibr" else f"\ue000{text_of(element)}\ue001"
    if element.tag == "sup" and element.find("xref") is not None:
        return ""
    return " " if element.tag in WORDS["jats_unread"] else None


def read_tei(data: bytes) -> Document:
    root = xml_tree(data)
    authors = root.xpath("(//titleStmt)[1]/author") or root.xpath("(//sourceDesc)[1]//author")
    dates = root.xpath("//creation/date") or root.xpath("//sourceDesc//date") or root.xpath("//publicationStmt/date")
    metadata = {
        "title": text_of(root.find(".//titleStmt/title")),
        "author": "; ".join(" ".join(" ".join(_name_of(author).itertext()).split()) for author in authors),
        "date": next((date.get("when") or text_of(date) for date in dates), ""),
    }
    parts = root.xpath("//profileDesc/abstract | //body[not(ancestor::body)]")
    return Document(_uncited(paragraphs_in(parts, WORDS["tei_inline"], _in_tei)), metadata)


def _name_of(author: Element) -> Element:
    return next(author.iter("persName"), author)


def _in_tei(element: Element) -> str | None:
    tag, kind = element.tag, element.get("type")
    if tag == "ref" and kind in ("bibr", "foot", "note"):
        return "" if kind != "bibr" else f"\ue000{text_of(element)}\ue001"
    if tag in ("lb", "pb", "cb"):
        return "\xad" if element.get("break") == "no" else " "
    if tag in WORDS["tei_superseded"] and element.getparent().tag == "choice":
        return ""
    return "" if tag in WORDS["tei_unread"] or (tag == "div" and kind in ("references", "bibliography")) else None


def _uncited(paragraphs: list[str]) -> list[str]:
    """A citation stays only where it is a name in its sentence: "as Abel (1999) found"."""
    bare = (re.sub(" ?\xad ?", "", _MARKS.sub("", paragraph)) for paragraph in paragraphs)
    bare = (
        re.sub(r" ?\ue000[\[(][^\ue001]*\ue001(?:\ue000[^\ue001]*\ue001)*|[\ue000\ue001]", "", text) for text in bare
    )
    return [text for text in bare if text]
