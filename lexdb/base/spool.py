"""Tables that are too large to hold, kept on disk in parts."""

import io
import tempfile
import weakref
from collections.abc import Iterator

import polars as pl


class Spool:
    """The file has no name, so it goes when the process does, however that ends."""

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        self._places: list[tuple[int, int]] = []
        weakref.finalize(self, self._file.close)

    def add(self, part: pl.DataFrame) -> None:
        data = io.BytesIO()
        part.write_parquet(data, compression="lz4", statistics=False)
        self._places.append((self._file.seek(0, io.SEEK_END), self._file.write(data.getbuffer())))

    def __iter__(self) -> Iterator[pl.DataFrame]:
        for start, size in self._places:
            self._file.seek(start)
            yield pl.read_parquet(self._file.read(size))
