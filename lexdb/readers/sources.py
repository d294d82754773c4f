"""Input files: finding them, and learning what each one holds."""

import hashlib
import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import BinaryIO, NamedTuple

import charset_normalizer
import xopen

from lexdb.base.errors import InputError, UnsuitedError, printable
from lexdb.documents.document import DocumentError, check_size
from lexdb.readers import formats

STANDARD_INPUT = "-"
NOTHING_TO_READ = "Every file was passed over. Name English prose or parser output."
_CODECS = {"utf_8": "utf-8", "utf_16": "utf-16", "cp1252": "cp1252"}
_BLOCK = 1 << 20
_CONTROLS = bytes([*range(0x00, 0x09), *range(0x0E, 0x1B)])
_START = 30_000  # characters that decide the format


@dataclass(eq=False)
class Source:
    """A checked file. `name` is as the user gave it; the rest is of its uncompressed bytes."""

    name: str
    path: Path
    format: formats.Format
    encoding: str
    size: int
    digest: str
    in_folder: bool = False
    forced: bool = False  # the user named its format
    text_column: str | None = None

    @cached_property
    def stored_path(self) -> str:
        """What the source is known by: where its file really is."""
        return self.name if self.name == STANDARD_INPUT else _storable(os.path.realpath(self.path))


class File(NamedTuple):
    name: str
    path: Path
    in_folder: bool = False  # and not named by itself


@dataclass(frozen=True)
class Unnamed:
    """A scratch file that holds texts from Python. Like standard input, it is known by its content alone."""

    path: Path

    def __fspath__(self) -> str:
        return str(self.path)


@contextmanager
def files_in(paths: Iterable[str | os.PathLike[str]]) -> Iterator[list[File]]:
    """Folders are searched in order, hidden entries apart; a pipe is spooled."""
    with tempfile.TemporaryDirectory(prefix="lexdb-") as scratch:
        found: list[File] = []
        for item in paths:
            path = Path(given := os.fspath(item))
            if not given:
                raise InputError("A path is empty. Name a file or folder.")
            if isinstance(item, Unnamed):
                found.append(File(STANDARD_INPUT, path))
            elif given == STANDARD_INPUT or path.is_fifo() or path.is_char_device():
                spool = Path(scratch, str(len(found)))
                with spool.open("wb") as copy:
                    shutil.copyfileobj(sys.stdin.buffer if given == STANDARD_INPUT else path.open("rb"), copy)
                found.append(File(STANDARD_INPUT, spool))
            elif path.is_dir():
                inside = _walk(path)
                if not inside:
                    raise InputError(f"{printable(given)} holds no files. Name a folder of text or parser output.")
                found += [File(_storable(str(file)), file, True) for file in inside]
            elif path.exists():
                found.append(File(_storable(given), path))
            else:
                raise InputError(f"{printable(given)}: no such file or folder. Check the path.")
        yield found


def _storable(name: str) -> str:
    return os.fsencode(name).decode(errors="backslashreplace")


def _walk(folder: Path) -> list[Path]:
    found = []
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if not entry.name.startswith(".") and entry.name not in ("Thumbs.db", "desktop.ini", "__MACOSX"):
            if not entry.is_dir():
                found.append(Path(entry))
            elif not folder.resolve().is_relative_to(Path(entry).resolve()):  # a link back up the tree
                found += _walk(Path(entry))
    return found


@contextmanager
def opened(name: str, path: Path) -> Iterator[BinaryIO]:
    """The uncompressed bytes. Given an open file, xopen goes by its content, not its name."""
    try:
        with os.fdopen(os.open(path, os.O_RDONLY), "rb") as raw, xopen.xopen(raw, "rb", threads=0) as stream:
            yield stream
    except (PermissionError, FileNotFoundError) as error:
        raise InputError(f"{printable(name)}: {error.strerror}. Check the file.") from error
    except (InputError, DocumentError):
        raise
    except Exception as error:  # each decompressor has an error class of its own
        raise InputError(
            f"{printable(name)}: the compressed data is truncated or damaged ({error}). Copy the file again."
        ) from error


def encoding_of(sample: bytes) -> str:
    """The first encoding that fits. `best()` would judge by language, and takes tagged UTF-8 for Windows-1252."""
    fits = charset_normalizer.from_bytes(sample, cp_isolation=list(_CODECS), threshold=1e9, steps=1, chunk_size=32)
    fitting = {encoding for fit in fits for encoding in fit.could_be_from_charset}
    return next((codec for encoding, codec in _CODECS.items() if encoding in fitting), "utf-8")


def inspect(
    name: str, path: Path, format_name: str | None = None, text_column: str | None = None, in_folder: bool = False
) -> Source:
    """Learn a file's encoding and format before any of it is parsed."""
    if formats.is_backup(name) and (in_folder or not format_name):
        raise UnsuitedError(f"{printable(name)} is an editor's backup. To read it, name it and pass --from text.")
    digest, size, sample = hashlib.sha256(), 0, b""
    try:
        with opened(name, path) as stream:
            block = stream.read(_BLOCK)
            found = _format_of(name, block, format_name, text_column)
            while block:
                digest.update(block)
                size += len(block)
                check_size(size if found.whole else 0)
                if len(sample) <= _BLOCK and (sample or not block.isascii()):  # only other bytes tell encodings apart
                    sample += block
                block = stream.read(_BLOCK)
    except DocumentError as error:
        raise InputError(f"{printable(name)} {error}.") from error
    if text_column and found.reader == "jsonl":  # another column is other content
        digest.update(text_column.encode(errors="replace"))
    encoding = "" if found.binary else encoding_of(_whole_characters(sample) if len(sample) == 2 * _BLOCK else sample)
    return Source(name, path, found, encoding, size, digest.hexdigest(), in_folder, bool(format_name), text_column)


def _format_of(name: str, first: bytes, format_name: str | None, text_column: str | None) -> formats.Format:
    chosen = formats.named(format_name) if format_name else formats.by_magic(first)
    if chosen and chosen.binary:
        return chosen
    opening = first if len(first) <= _START * 4 else _whole_characters(first[: _START * 4])
    start = opening.decode(encoding_of(opening), "ignore").removeprefix("\ufeff")[:_START]
    if len(written := start.encode()) - len(written.translate(None, _CONTROLS)) > len(start) / 50 + 1:
        raise UnsuitedError(
            f"{printable(name)} holds NUL or control bytes: it is binary, or UTF-16 without a byte-order mark. "
            "Save it as UTF-8 text."
        )
    if len(first) <= _START and not start.strip():
        raise UnsuitedError(f"{printable(name)} is empty. Remove it, or fill it and run again.")
    return chosen or formats.recognise(start, printable(name), text_column)


def _whole_characters(sample: bytes) -> bytes:
    """Cut after two ASCII bytes, at an even length, which splits a character in none of the encodings."""
    return sample[: next((n for n in range(len(sample), 0, -2) if sample[n - 2 : n].isascii()), None)]
