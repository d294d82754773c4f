"""Sends rows to the server from a thread, so that the caller makes the next ones while those are stored."""

from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from types import TracebackType
from typing import Self

import polars as pl
import psycopg

from lexdb.base.waiting import result_of
from lexdb.store import bulk
from lexdb.store.connection import Connection

_AHEAD = 6  # copies


class Sender:
    """Copies are made in order, and all are done before anyone is given the `connection`."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._thread = ThreadPoolExecutor(1)
        self._pending: deque[Future[None]] = deque()

    def copy(self, table: str, rows: pl.DataFrame, **constants: int) -> None:
        if len(rows):
            encoded = bulk.encoded(lambda: self.connection, table, rows, **constants)
            self._pending.append(self._thread.submit(encoded.send, self._connection))
        self._wait(_AHEAD)

    @property
    def connection(self) -> Connection:
        self._wait()
        return self._connection

    def _wait(self, left: int = 0) -> None:
        """Until no more than so many copies are left. Raises the error of the first that failed."""
        while len(self._pending) > left:
            result_of(self._pending[0])
            self._pending.popleft()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        try:
            if kind is None:
                self._wait()
        finally:
            self._thread.shutdown(wait=False, cancel_futures=True)
            while wait([copy for copy in self._pending if copy.running()], timeout=0.1).not_done:
                with suppress(psycopg.Error):
                    self._connection.cancel_safe()
