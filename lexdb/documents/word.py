"""Word's DOCX: the body as it stands with all changes accepted, without notes, code and tables of figures."""

import io
import re
import zipfile
import zlib

from lexdb.documents.document import Document, DocumentError, NoProseError, check_size, raised
from lexdb.documents.markup import Element, apart, is_sentence, paragraphs_in, text_of, xml_tree

_VALUE = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}val"
_INLINE = {"r", "hyperlink", "ins", "moveTo", "smartTag", "sdt", "sdtContent", "fldSimple", "customXml"}
_BLOCKS = {"body", "p", "tbl", "tr", "tc"}
_CHARACTERS = {"tab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}
_UNREAD_STYLES = re.compile("(?i)toc|bibliography|sourcecode|^code|preformatted")
_PROPERTIES = {"title": "title", "author": "creator", "date": "created"}


def read(data: bytes) -> Document:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = {part.filename: part for part in archive.infolist()}
            name = next((name for name in parts if re.fullmatch(r"word/document\d*\.xml", name)), None)
            if name is None:
                raise NoProseError("is a ZIP archive, but no Word document. Unpack it, or save it as DOCX or CSV")
            body, about = (_tree(archive, parts.get(own)) for own in (name, "docProps/core.xml"))
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise DocumentError(f"is a damaged Word document or ZIP archive ({error}). Copy it again") from error
    metadata = {key: text_of(about.find(tag)) for key, tag in _PROPERTIES.items()}
    return Document(paragraphs_in(body.iter("body"), _INLINE, _spelt), metadata | {"date": metadata["date"][:10]})


def _tree(archive: zipfile.ZipFile, part: zipfile.ZipInfo | None) -> Element:
    if part is None:
        return xml_tree(b"<none/>")
    check_size(part.file_size)
    return xml_tree(archive.read(part), None)


def _spelt(element: Element) -> str | None:
    tag = element.tag
    if tag == "t":
        position = element.getparent().find("rPr/vertAlign")
        is_raised = position is not None and position.get(_VALUE) == "superscript"
        return raised(element.text or "") if is_raised else element.text or ""
    if tag == "p" and (style := element.find("pPr/pStyle")) is not None:
        return apart() if _UNREAD_STYLES.search(style.get(_VALUE, "")) else None
    if tag == "tc" and not is_sentence("".join(own.text or "" for own in element.iter("t"))):
        return apart()
    return None if tag in _INLINE or tag in _BLOCKS else _CHARACTERS.get(tag, "")
