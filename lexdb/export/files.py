"""Writing a file whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from lexdb.errors import LexdbError


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is complete."""
    if not path.parent.is_dir() or path.is_dir():
        raise LexdbError(f"Cannot write {path}. Name a file in a folder that exists.")
    try:
        is_stream = path.exists() and not path.is_file()  # a pipe or a device
        with path.open("wb") if is_stream else _beside(path.resolve()) as file:
            yield file
    except OSError as error:
        if error.strerror and not error.filename:  # as from a failed write
            error.filename = path
        raise


@contextmanager
def _beside(path: Path) -> Iterator[BinaryIO]:
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        with partial.open("wb") as file:
            if path.exists():
                partial.chmod(path.stat().st_mode)
            yield file
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
