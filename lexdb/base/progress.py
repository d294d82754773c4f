"""How far a long stage has come. The library only logs it, with `done` and `total` on the record."""

import logging
from collections.abc import Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")

log = logging.getLogger(__name__)


def stage(name: str, items: Iterable[Item], total: int) -> Iterator[Item]:
    log.info(name, extra={"done": 0, "total": total})
    for done, item in enumerate(items, 1):
        yield item
        log.debug(name, extra={"done": done, "total": total})
