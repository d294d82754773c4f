"""Waiting for another thread or process without going deaf to Ctrl-C."""

from concurrent.futures import Future, wait
from typing import TypeVar

Result = TypeVar("Result")


def result_of(future: Future[Result]) -> Result:
    """Once Polars is loaded, a signal no longer interrupts a wait. So this one is made of short ones."""
    while not future.done():
        wait([future], timeout=0.2)
    return future.result()
