"""A PDF's text layer, as runs of characters with their places on the page."""

import ctypes
import re
import threading
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from typing import Any, NamedTuple

import pypdfium2

from lexdb.documents import pdf_layout
from lexdb.documents.document import MAX_PAGES, Document, DocumentError, NoProseError, check_size, raised
from lexdb.documents.pdf_layout import Line

_LIBRARY = threading.Lock()  # PDFium is not for threads to share
_WIDEST_SPACE = 1.1  # times a character's height; a gutter is wider
_LEAST_TEXT = 10  # characters a page; a scan may carry a page number
_LINE_END_HYPHENS = "\x02\ufffe"
_LOOSE_ACCENTS = "¨´`ˆ˜¸ˇ˘"  # TeX sets them apart from their letters


class _Character(NamedTuple):
    text: str
    spaced: bool  # from the one before
    direction: complex  # in which it is written: 1, or on a page that lies on its side 1j or -1j
    origin: complex
    width: float
    size: float


def read(data: bytes) -> Document:
    pages, size = [], 0
    try:
        with _LIBRARY, closing(pypdfium2.PdfDocument(data)) as file:
            if len(file) > MAX_PAGES:
                raise DocumentError(f"has more than {MAX_PAGES:,} pages, the limit for one document. Split it")
            about = file.get_metadata_dict()
            for page in file:
                with closing(page), closing(page.get_textpage()) as text:
                    check_size(size := size + text.count_chars())
                    pages.append(_upright(list(_characters(text)), page.get_mediabox()))
    except pypdfium2.PdfiumError as error:
        raise DocumentError(f"is a damaged or locked PDF ({error}). Save a copy without a password") from error
    if size < _LEAST_TEXT * len(pages):
        raise NoProseError("is a scan: a PDF without a text layer. Run it through OCR, such as ocrmypdf, first")
    date = re.match(r"(?:D:)?(\d{4})(\d\d)(\d\d)", about["CreationDate"])
    metadata = {"title": about["Title"], "author": about["Author"], "date": "-".join(date.groups()) if date else ""}
    return Document(pdf_layout.paragraphs(pages), metadata)


def _characters(text: Any) -> Iterator[_Character]:
    raw, matrix, x, y, spaced = pypdfium2.raw, pypdfium2.raw.FS_MATRIX(), ctypes.c_double(), ctypes.c_double(), False
    for index in range(text.count_chars()):
        character = chr(min(raw.FPDFText_GetUnicode(text.raw, index), 0x10FFFF))
        character = "-" if character in _LINE_END_HYPHENS else character
        if character.isspace() or character in _LOOSE_ACCENTS or not (character.isprintable() or character > "\udfff"):
            spaced |= character == " "
            continue
        raw.FPDFText_GetMatrix(text.raw, index, matrix)
        raw.FPDFText_GetCharOrigin(text.raw, index, x, y)
        left, bottom, right, top = text.get_charbox(index, loose=True)
        level = abs(matrix.a) >= abs(matrix.b)
        direction = (1 if matrix.a >= 0 else -1) if level else (1j if matrix.b > 0 else -1j)
        size = raw.FPDFText_GetFontSize(text.raw, index) * abs(matrix.d if level else matrix.c)
        width = right - left if level else top - bottom
        yield _Character(character, spaced, direction, complex(x.value, y.value), width, abs(size) or top - bottom)
        spaced = False


def _upright(characters: Sequence[_Character], box: Sequence[float]) -> pdf_layout.Page:
    """The page turned so that most of it reads from left to right. The rest is stamps and labels."""
    direction = next(iter(Counter(own.direction for own in characters).most_common(1)), (1, 0))[0]
    low, high = sorted((complex(*corner) / direction).imag for corner in (box[:2], box[2:]))
    turned = (c._replace(origin=c.origin / direction - low * 1j) for c in characters if c.direction == direction)
    return pdf_layout.Page(list(_runs(turned)), high - low)


def _runs(characters: Iterable[_Character]) -> Iterator[Line]:
    """Characters that follow one another along a line, up to a gap as wide as a gutter."""
    run = None
    for character, spaced, _, origin, width, size in characters:
        left, bottom, top = origin.real, origin.imag, origin.imag + size
        if run and run.beside(bottom, top) and -run.height < left - run.right < _WIDEST_SPACE * max(run.height, size):
            gap = spaced or left - run.right > 0.2 * run.height
            if size < 0.85 * run.height and bottom > run.bottom + 0.2 * run.height and not gap:
                character = raised(character)
            elif size > run.height and run.text.isdigit() and run.bottom > bottom:  # a note begins with its mark
                run, gap = Line("", left, left, bottom, top), False
            run.text += " " * gap + character
            run.right = max(run.right, left + width)
        else:
            if run:
                yield run
            run = Line(character, left, left + width, bottom, top)
    if run:
        yield run
