"""Where chunks are worked on: in threads, in local worker processes, or on a Dask cluster."""

import gc
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass
from math import ceil
from typing import Any, TypeVar

from lexdb import settings
from lexdb.errors import LexdbError
from lexdb.ingest import memory
from lexdb.readers.sources import Source
from lexdb.waiting import result_of

Task = TypeVar("Task")
Result = TypeVar("Result")
_AHEAD = 2  # spare chunks, to keep the workers busy through a commit
_BYTES_WORTH_A_PROCESS = {True: 150_000, False: 30_000_000}  # of raw text, and of parser output
_BYTES_WORTH_LARGE_PAGES = 30_000_000
_MOST_THREADS = 3  # by default: more would only wait for the one connection that stores their rows
_ONE_THREAD = dict.fromkeys(("POLARS_MAX_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")


@dataclass(frozen=True)
class Workers:
    executor: Executor
    count: int
    prepare_thread: Callable[[], None] | None = None

    def map(
        self,
        function: Callable[..., Result],
        tasks: Iterable[Task],
        arguments: Callable[[Task], tuple[Any, ...]],
    ) -> Iterator[tuple[Task, Result]]:
        """Each task with its result, in order. Few are in hand at once, so memory does not grow with the input."""
        remaining = iter(tasks)
        in_hand: deque[Future[Result]] = deque()

        def submit_next() -> tuple[Task, Future[Result]] | None:
            for task in remaining:
                self._await_turn(in_hand)
                in_hand.append(future := self.executor.submit(function, *arguments(task)))
                return task, future
            return None

        # A thread reads ahead, so that workers are fed while the caller is busy with a result.
        feeder = ThreadPoolExecutor(1, initializer=self.prepare_thread)
        try:
            pending = deque(feeder.submit(submit_next) for _ in range(self.count * 3 // 2 + _AHEAD))
            while submitted := result_of(pending.popleft()):
                result = result_of(submitted[1])
                in_hand.popleft()
                pending.append(feeder.submit(submit_next))
                yield submitted[0], result
        finally:
            feeder.shutdown(wait=False, cancel_futures=True)
            in_hand.clear()
            feeder.shutdown()

    def _await_turn(self, in_hand: deque[Future[Result]]) -> None:
        """While results are waiting for the caller, one worker rests and leaves it a processor to catch up with."""
        while futures := in_hand.copy():
            busy = [future for future in futures if not future.done()]
            if len(busy) < (max(self.count - 1, 1) if futures[0].done() else self.count + 1):
                return
            wait(busy, timeout=0.02, return_when=FIRST_COMPLETED)


@contextmanager
def workers(jobs: int | None, scheduler: str | None, sources: Sequence[Source]) -> Iterator[Workers]:
    """Processes take time to start and to talk to, so they are kept for work that is long and holds Python's lock."""
    slow = [source for source in sources if not source.format.columnar]
    worth = ceil(sum(source.size / _BYTES_WORTH_A_PROCESS[source.format.raw] for source in slow))
    count = min(jobs or settings.cores(), worth)
    if scheduler:
        with _cluster(scheduler) as found:
            yield found
    elif count <= 1:
        # The parser is not shared between threads.
        count = 1 if any(source.format.raw for source in slow) else jobs or min(settings.cores(), _MOST_THREADS)
        large = sum(source.size for source in sources) > _BYTES_WORTH_LARGE_PAGES
        prepare = memory.ask_for_large_pages if large else None
        threads = ThreadPoolExecutor(count, initializer=prepare)
        try:
            with memory.reused():
                yield Workers(threads, count, prepare)
        finally:
            threads.shutdown(wait=False, cancel_futures=True)
    else:
        import loky  # unlike multiprocessing, it does not run the user's script again in each worker

        pool = loky.ProcessPoolExecutor(
            count, initializer=_serve, initargs=(os.getpid(),), env=_ONE_THREAD | memory.ENVIRONMENT
        )
        try:
            yield Workers(pool, count)
        except BrokenExecutor as error:
            raise LexdbError("A worker was killed, perhaps for want of memory. Run again with fewer --jobs.") from error
        finally:
            pool.shutdown(kill_workers=True)


def _serve(parent: int) -> None:
    """Leave Ctrl-C to the parent, and never outlive it. Give way to it and the server, which work alone."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.nice(5)
    gc.set_threshold(50_000)  # readers make many short-lived tuples, and hardly any cycles

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _cluster(address: str) -> Iterator[Workers]:
    try:
        import dask
        import distributed
    except ImportError as error:
        raise LexdbError('--scheduler needs Dask. In lexdb\'s folder, run: pip install ".[dask]"') from error
    try:
        client = distributed.Client(address, timeout=15, set_as_default=False)
    except (OSError, ValueError) as error:
        raise LexdbError(f"No Dask scheduler answers at {address}. Check the address, and start one.") from error
    # Workers need not see the files, so their text travels with each task, which Dask would warn of.
    with client, dask.config.set({"distributed.admin.large-graph-warning-threshold": "1GB"}):
        try:
            client.wait_for_workers(1, timeout=60)
            yield Workers(client.get_executor(pure=False), sum(client.nthreads().values()) + 1)
        except (TimeoutError, distributed.KilledWorker, distributed.client.FutureCancelledError) as error:
            raise LexdbError(f"The cluster at {address} has no working worker. Start some and run again.") from error
