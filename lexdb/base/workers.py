"""Where work is done: in threads, in local worker processes, or on a Dask cluster."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from lexdb.base.errors import LexdbError
from lexdb.base.waiting import result_of

Task = TypeVar("Task")
Result = TypeVar("Result")
_AHEAD = 2  # spare chunks, to keep the workers busy through a commit
_ONE_THREAD = dict.fromkeys(("POLARS_MAX_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")


@dataclass(frozen=True)
class Workers:
    executor: Executor
    count: int

    def map(
        self,
        function: Callable[..., Result],
        tasks: Iterable[Task],
        arguments: Callable[[Task], tuple[Any, ...]],
    ) -> Iterator[tuple[Task, Result]]:
        """Each task with its result, in order. Few are in hand at once, so memory does not grow with the input."""
        remaining = iter(tasks)

        def submit_next() -> tuple[Task, Future[Result]] | None:
            return next(((task, self.executor.submit(function, *arguments(task))) for task in remaining), None)

        # A thread reads ahead, so that workers are fed while the caller is busy with a result.
        feeder = ThreadPoolExecutor(1)
        try:
            pending = deque(feeder.submit(submit_next) for _ in range(self.count + _AHEAD))
            while submitted := result_of(pending.popleft()):
                result = result_of(submitted[1])
                pending.append(feeder.submit(submit_next))
                yield submitted[0], result
        finally:
            feeder.shutdown(cancel_futures=True)


@contextmanager
def workers(count: int, processes: bool, scheduler: str | None) -> Iterator[Workers]:
    if scheduler:
        with _cluster(scheduler) as found:
            yield found
    elif not processes:
        threads = ThreadPoolExecutor(count)
        try:
            yield Workers(threads, count)
        finally:
            threads.shutdown(wait=False, cancel_futures=True)
    else:
        import loky  # unlike multiprocessing, it does not run the user's script again in each worker

        pool = loky.ProcessPoolExecutor(count, initializer=_serve, initargs=(os.getpid(),), env=_ONE_THREAD)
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
