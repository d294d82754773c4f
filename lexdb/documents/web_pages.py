"""The main text of a web page, without its menus, scripts, code and notes."""

import re

import lxml.html

from lexdb.documents.document import Document, DocumentError
from lexdb.documents.lists import WORDS
from lexdb.documents.markup import Element, apart, is_sentence, paragraphs_in, text_of

_META = {
    "title": ("citation_title", "og:title", "dc.title"),
    "author": ("citation_author", "author", "dc.creator", "article:author"),
    "date": ("article:published_time", "citation_publication_date", "citation_date", "date", "dc.date", "dcterms.date"),
}
_HIDDEN = re.compile(r"display: *none|visibility: *hidden")
_NAME_PARTS = re.compile("[A-Z]?[a-z]+")


def read(data: bytes) -> Document:
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    page = lxml.html.document_fromstring(data + b"<p>", parser)  # a page of comments alone would have no root
    if fatal := parser.error_log.filter_from_fatals():
        raise DocumentError(f"cannot be read past line {fatal[0].line}: {fatal[0].message}. Save its text alone")
    metadata = _metadata(page)
    for element in list(page.iter(*WORDS["html_unread"])):
        element.drop_tree()
    weights = _weights(page)
    main = max(page.xpath("//main | //*[@role='main']"), key=lambda own: weights.get(own, 0), default=page)
    main = main if weights.get(main, 0) > weights.get(page, 0) / 3 else page
    for article in main.xpath(".//article | .//*[@itemprop='articleBody']"):
        if weights.get(article, 0) > 0.7 * weights.get(main, 0):
            main = article
            break

    def spelt(element: Element) -> str | None:
        if element.tag == "br":
            following = element.getnext()
            twice = following is not None and following.tag == "br" and not (element.tail or "").strip()
            return apart() if twice or re.match(r"\s*[A-Z]", element.tail or "") else " "
        if element is main or weights.get(element, 0) > weights.get(main, 0) / 2 or not _is_furniture(element):
            return None
        return "" if element.tag in WORDS["html_inline"] else apart()

    return Document(paragraphs_in([main], WORDS["html_inline"], spelt), metadata)


def _weights(page: Element) -> dict[Element, int]:
    """How much prose each element holds: characters in stretches of several words, outside links."""
    weights: dict[Element, int] = {}
    for element in reversed(list(page.iter())):
        stretches = (element.text, *(child.tail for child in element))
        own = sum(len(text.strip()) for text in stretches if text and len(text.split()) > 3)
        marginal = element.tag in WORDS["html_margins"] or element.tag == "a"
        weights[element] = 0 if marginal else own + sum(weights[child] for child in element)
    return weights


def _is_furniture(element: Element) -> bool:
    tag, get = element.tag, element.get
    if tag in WORDS["html_margins"] or get("role") in WORDS["html_roles"]:
        return True
    if get("hidden") is not None or get("aria-hidden") == "true" or _HIDDEN.search(get("style", "")):
        return True
    names = get("class", "") + " " + get("id", "") * (tag not in ("section", "span", "h2", "h3"))
    if tag == "sup":
        return element.find("a") is not None
    if not WORDS["html_furniture"].isdisjoint(part.lower() for part in _NAME_PARTS.findall(names)):
        return tag not in WORDS["html_inline"] or "editsection" in names
    if tag in ("td", "th"):
        return element.find(".//p") is None and not is_sentence(text_of(element))
    if tag in ("p", "li", "dd", "dt", "div", "ul", "h2", "h3", "h4") and (links := element.findall(".//a[@href]")):
        text = text_of(element)
        return sum(len(text_of(link)) for link in links) > 0.6 * len(text) and not is_sentence(text)
    return tag == "header" and element.find(".//h1") is None


def _metadata(page: Element) -> dict[str, str]:
    said: dict[str, list[str]] = {}
    for meta in page.iter("meta"):
        if content := meta.get("content", "").strip():
            said.setdefault((meta.get("name") or meta.get("property") or "").lower(), []).append(content)
    found = {"title": text_of(page.find(".//title")), "date": "".join(page.xpath("(//article//time/@datetime)[1]"))}
    for key, names in _META.items():
        if values := next((said[name] for name in names if name in said), None):
            found[key] = "; ".join(dict.fromkeys(values)) if key == "author" else values[0]
    return found
