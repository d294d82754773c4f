"""Cuts a file into pieces of UTF-8, of a bounded size, that end between sentences."""

import codecs
import re
from collections.abc import Iterator

import numpy as np
import pyarrow

from lexdb.base.columns import cut_up
from lexdb.base.errors import InputError, Problem
from lexdb.readers.batch import Piece
from lexdb.readers.sources import Source, opened

_AT_ONCE = 1 << 20  # bytes, few enough to stay in the processor's cache
_LONGEST_SEARCH = 20_000_000  # bytes without a sentence break
# What UTF-8's accents, Greek, Cyrillic and punctuation become as Windows-1252, and no text is meant to hold.
_MISREAD_UTF_8 = re.compile("[\xa0-\u017f\u0370-\u045f\u2000-\u27ff\ufeff\U0001f000-\U0001faff]|[\u0460-\uffff]{2}")


def pieces(source: Source) -> Iterator[Piece]:
    size = source.format.piece_size
    first_line, offset = 1, 0  # of the piece
    blocks: list[memoryview] = []  # its beginning, too early for a cut
    line, taken, rest = 1, 0, b""  # the rest: its line, its place in the piece, and itself
    with opened(source.name, source.path) as stream:
        text = pyarrow.transcoding_input_stream(pyarrow.input_stream(stream), source.encoding, "utf-8")
        while more := _read(text, source, max(min(size // 8, _AT_ONCE), len(rest) // 8), line):
            rest += more
            cut = source.format.cut(rest, size - taken)
            if end := cut or (len(rest) - 1 if taken + len(rest) < size else 0):
                blocks.append(memoryview(rest)[:end])
                line += int(np.count_nonzero(np.frombuffer(blocks[-1], np.uint8) == ord("\n")))
                taken, rest = taken + end, rest[end:]
            if cut:
                yield (piece := _checked(source, b"".join(blocks), first_line, offset))
                offset += len(piece.text if source.format.raw else piece.data)
                first_line, blocks, taken = line, [], 0
            elif len(rest) > _LONGEST_SEARCH:
                cause = f"no sentence ends in {_LONGEST_SEARCH:,} bytes from about here. Check the format"
                raise InputError(str(Problem(source.name, line, "", cause)))
    piece = _checked(source, b"".join([*blocks, rest]), first_line, offset)
    if not offset or piece.data.strip():
        yield piece


def _read(text: pyarrow.NativeFile, source: Source, size: int, line: int) -> bytes:
    """Only raw text keeps its own line ends, which its offsets count."""
    try:
        more: bytes = text.read(size)
        if source.format.name in ("text", "markdown") or b"\r" not in more:
            return more
        while more.endswith(b"\r") and (following := text.read(1)):
            more += following
    except UnicodeDecodeError as error:
        raise _misencoded(source, line) from error
    return more.replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def _checked(source: Source, data: bytes, line: int, offset: int) -> Piece:
    try:
        if source.encoding == "utf-8":
            cut_up(data, np.array([0, len(data)])).validate(full=True)
        elif source.encoding == "cp1252":
            _refuse_mixture(source, data.decode().encode("cp1252"), line)
    except pyarrow.ArrowInvalid as error:
        raise _stray(source, data, line) from error
    if (at := data.find(0)) >= 0:
        shown = data[data.rfind(b"\n", 0, at) + 1 : at + 40].partition(b"\n")[0].decode(errors="ignore")
        cause = "a NUL byte, which text cannot hold. Remove it"
        raise InputError(str(Problem(source.name, line + data.count(b"\n", 0, at), shown, cause)))
    return Piece(data if offset else data.removeprefix(codecs.BOM_UTF8), line, offset)


def _refuse_mixture(source: Source, saved: bytes, line: int) -> None:
    if _MISREAD_UTF_8.search(saved.decode(errors="replace").replace("\ufffd", " ")):
        raise _stray(source, saved, line)


def _stray(source: Source, saved: bytes, line: int) -> InputError:
    text = saved.decode(errors="surrogateescape")
    found = re.search("[\udc80-\udcff]", text) or _MISREAD_UTF_8.search(text)
    before = text[: found.start() if found else 0].count("\n")
    shown = saved.split(b"\n")[before].decode(errors="backslashreplace")
    cause = "part of the file is UTF-8 and part is not. Retype the odd character here, and save the file as UTF-8"
    return InputError(str(Problem(source.name, line + before, shown, cause)))


def _misencoded(source: Source, line: int) -> InputError:
    cause = f"from about here the text is not {source.encoding}, as it was before. Save the file as UTF-8"
    return InputError(str(Problem(source.name, line, "", cause)))
