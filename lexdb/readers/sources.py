"""Input files: finding them, and learning what each one holds."""

import hashlib
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import charset_normalizer
import xopen

from lexdb.errors import InputError, printable
from lexdb.readers import formats

STANDARD_INPUT = "-"
_CODECS = {"utf_8": "utf-8", "utf_16": "utf-16", "cp1252": "cp1252"}
_BLOCK = 1 << 20
_START = 30_000  # characters that decide the format


@dataclass(frozen=True, eq=False)
class Source:
    """A checked file. `name` is as the user gave it; `digest` and `size` are of its uncompressed bytes."""

    name: str
    path: Path
    format: formats.Format
    encoding: str
    digest: str
    size: int


@contextmanager
def files_in(paths: Iterable[str | os.PathLike[str]]) -> Iterator[list[tuple[str, Path]]]:
    """Each file's name and path. Folders are searched in order, hidden entries apart; a pipe is spooled."""
    with tempfile.TemporaryDirectory(prefix="lexdb-") as scratch:
        found: list[tuple[str, Path]] = []
        for given in (os.fspath(path) for path in paths):
            path = Path(given)
            if given == STANDARD_INPUT or path.is_fifo() or path.is_char_device():
                spool = Path(scratch, str(len(found)))
                with spool.open("wb") as copy:
                    shutil.copyfileobj(sys.stdin.buffer if given == STANDARD_INPUT else path.open("rb"), copy)
                found.append((STANDARD_INPUT, spool))
            elif path.is_dir():
                inside = _walk(path)
                if not inside:
                    raise InputError(f"{printable(given)} holds no files. Name a folder of text or parser output.")
                found += [(_storable(str(file)), file) for file in inside]
            elif path.exists():
                found.append((_storable(given), path))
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
    """The uncompressed bytes. Given an open file, xopen goes by its content and not by its name."""
    try:
        with os.fdopen(os.open(path, os.O_RDONLY), "rb") as raw, xopen.xopen(raw, "rb", threads=0) as stream:
            yield stream
    except (PermissionError, FileNotFoundError) as error:
        raise InputError(f"{printable(name)}: {error.strerror}. Check the file.") from error
    except InputError:
        raise
    except Exception as error:  # each decompressor has an error class of its own
        raise InputError(
            f"{printable(name)}: the compressed data is truncated or damaged ({error}). Copy the file again."
        ) from error


def encoding_of(name: str, sample: bytes) -> str:
    """The first encoding that fits. `best()` would judge by language, and takes tagged UTF-8 for Windows-1252."""
    fits = charset_normalizer.from_bytes(sample, cp_isolation=list(_CODECS), threshold=1e9, steps=1, chunk_size=32)
    for encoding, codec in _CODECS.items():
        if any(encoding in fit.could_be_from_charset for fit in fits):
            return codec
    raise InputError(
        f"{printable(name)} is binary, or text in none of UTF-8, UTF-16 and Windows-1252. Save it as UTF-8 text."
    )


def inspect(name: str, path: Path, format_name: str | None = None) -> Source:
    """Read a file through once, to learn its digest, encoding and format before any of it is parsed."""
    digest, size, first, sample = hashlib.sha256(), 0, b"", b""
    with opened(name, path) as stream:
        while block := stream.read(_BLOCK):
            digest.update(block)
            size, first = size + len(block), first or block
            if not sample and not block.isascii():  # the only bytes that tell encodings apart
                more = stream.read(_BLOCK)
                digest.update(more)
                size += len(more)
                sample = _whole_characters(block + more) if len(more) == _BLOCK else block + more
    encoding = encoding_of(name, sample) if sample else "utf-8"
    start = first[: _START * 4].decode(encoding, "ignore").removeprefix("\ufeff")[:_START]
    if len(re.findall(r"[\x00-\x08\x0e-\x1a]", start)) > len(start) / 50 + 1:
        raise InputError(
            f"{printable(name)} holds NUL or control bytes: it is binary, or UTF-16 without a byte-order mark. "
            "Save it as UTF-8 text."
        )
    if size <= _START and not start.strip():
        raise InputError(f"{printable(name)} is empty. Remove it, or fill it and run again.")
    found = formats.named(format_name) if format_name else formats.recognise(start, printable(name))
    return Source(name, path, found, encoding, digest.hexdigest(), size)


def _whole_characters(sample: bytes) -> bytes:
    """Cut after two ASCII bytes, at an even length, which splits a character in none of the encodings."""
    return sample[: next((n for n in range(len(sample), 0, -2) if sample[n - 2 : n].isascii()), None)]
