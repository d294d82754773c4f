"""Input files: finding them, and learning what each one holds."""

import hashlib
import io
import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import BinaryIO, cast

import charset_normalizer
import xopen

from lexdb.errors import InputError, printable
from lexdb.readers import formats

STANDARD_INPUT = "-"
_CODECS = {"utf_8": "utf-8", "utf_16": "utf-16", "cp1252": "cp1252"}
_BLOCK = 1 << 20
_CONTROLS = bytes([*range(0x00, 0x09), *range(0x0E, 0x1B)])
_START = 30_000  # characters that decide the format


@dataclass(eq=False)
class Source:
    """A checked file. `name` is as the user gave it; the rest is of its uncompressed bytes.

    Large parser output is checked only at its `opening`, so that it need not be unpacked twice. Its `size` is
    an estimate, and it has no `digest` until it has been read through.
    """

    name: str
    path: Path
    format: formats.Format
    encoding: str
    size: int
    opening: bytes  # a digest of the first block
    digest: str | None

    @cached_property
    def stored_path(self) -> str:
        """What the source is known by: where its file really is."""
        return self.name if self.name == STANDARD_INPUT else _storable(os.path.realpath(self.path))

    def read_through(self) -> "Source":
        if not self.digest:
            with self.reading() as stream:
                while stream.read(_BLOCK):
                    pass
        return self

    @contextmanager
    def reading(self) -> Iterator[BinaryIO]:
        """The stream must be read to its end."""
        with opened(self.name, self.path) as (stream, _):
            if self.digest:
                yield stream
            else:
                yield cast(BinaryIO, digesting := _Digesting(stream))
                self.digest = digesting.digest.hexdigest()


class _Digesting(io.BufferedIOBase):
    def __init__(self, stream: BinaryIO) -> None:
        self._stream, self.digest, self.size = stream, hashlib.sha256(), 0

    def readable(self) -> bool:
        return True

    def read(self, size: int | None = -1) -> bytes:
        self.digest.update(block := self._stream.read(-1 if size is None else size))
        self.size += len(block)
        return block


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
def opened(name: str, path: Path) -> Iterator[tuple[BinaryIO, BinaryIO]]:
    """The uncompressed bytes, and the file itself. Given an open file, xopen goes by its content, not its name."""
    try:
        with os.fdopen(os.open(path, os.O_RDONLY), "rb") as raw, xopen.xopen(raw, "rb", threads=0) as stream:
            yield stream, raw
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
    """Learn a file's encoding and format before any of it is parsed."""
    with opened(name, path) as (stream, raw):
        read = _Digesting(stream)
        block = first = read.read(_BLOCK)
        while block and block.isascii():  # only other bytes tell encodings apart
            block = read.read(_BLOCK)
        more = read.read(_BLOCK)
        sample = _whole_characters(block + more) if len(more) == _BLOCK else block + more
        encoding = encoding_of(name, sample) if sample else "utf-8"
        found = _format_of(name, first, encoding, format_name)
        opening, size = hashlib.sha256(first).digest(), read.size * path.stat().st_size // raw.tell()
        if more and not found.raw and size > 2 * found.piece_size:
            return Source(name, path, found, encoding, size, opening, None)
        while read.read(_BLOCK):
            pass
    return Source(name, path, found, encoding, read.size, opening, read.digest.hexdigest())


def _format_of(name: str, first: bytes, encoding: str, format_name: str | None) -> formats.Format:
    start = first[: _START * 4].decode(encoding, "ignore").removeprefix("\ufeff")[:_START]
    if len(written := start.encode()) - len(written.translate(None, _CONTROLS)) > len(start) / 50 + 1:
        raise InputError(
            f"{printable(name)} holds NUL or control bytes: it is binary, or UTF-16 without a byte-order mark. "
            "Save it as UTF-8 text."
        )
    if len(first) <= _START and not start.strip():
        raise InputError(f"{printable(name)} is empty. Remove it, or fill it and run again.")
    return formats.named(format_name) if format_name else formats.recognise(start, printable(name))


def _whole_characters(sample: bytes) -> bytes:
    """Cut after two ASCII bytes, at an even length, which splits a character in none of the encodings."""
    return sample[: next((n for n in range(len(sample), 0, -2) if sample[n - 2 : n].isascii()), None)]
