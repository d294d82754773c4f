"""Writing a file whole or not at all."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from lexdb.base.errors import LexdbError


@contextmanager
def replacing(
    path: Path, kind: str, is_kind: Callable[[Path], bool], force: bool = False, private: bool = False
) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once it is complete. Without `force`, only one of its `kind` gives way."""
    if not path.parent.is_dir() or path.is_dir():
        raise LexdbError(f"Cannot write {path}. Name a file in a folder that exists.")
    if not force and path.is_file() and path.stat().st_size and not is_kind(path):
        raise LexdbError(f"{path} exists, and is not {kind} of lexdb's. Choose another name, or pass --force.")
    try:
        is_stream = path.exists() and not path.is_file()  # a pipe or a device
        with path.open("wb") if is_stream else _beside(path.resolve(), private) as file:
            yield file
    except OSError as error:
        if error.strerror and not error.filename:  # as from a failed write
            error.filename = path
        raise


def opening(path: Path) -> str:
    """Enough of a file to tell its kind."""
    with path.open("rb") as file:
        return file.read(1 << 20).decode(errors="replace")


@contextmanager
def _beside(path: Path, private: bool) -> Iterator[BinaryIO]:
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        partial.touch(0o600 if private or path.exists() else 0o666)
        with partial.open("wb") as file:
            if path.exists() and not private:
                partial.chmod(path.stat().st_mode)
            yield file
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
