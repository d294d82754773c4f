"""Each chunk needs the memory that the last one freed, so the allocators are told to keep it.

Handing it back costs a fifth of a worker's time in page faults, and small pages cost a further tenth.
"""

import ctypes
import platform
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import pyarrow

_LARGEST_KEPT, _MOST_KEPT, _THREAD_NEEDS = 32 << 20, 128 << 20, 256 << 20  # bytes
_M_TRIM_THRESHOLD, _M_TOP_PAD, _M_MMAP_THRESHOLD = -1, -2, -3

# For worker processes. Other systems than Linux ignore these settings, or would complain of the last.
ENVIRONMENT = {
    "MALLOC_MMAP_THRESHOLD_": str(_LARGEST_KEPT),
    "MALLOC_TRIM_THRESHOLD_": str(_MOST_KEPT),
    "GLIBC_TUNABLES": "glibc.malloc.hugetlb=1",
    "ARROW_DEFAULT_MEMORY_POOL": "system",
    "_RJEM_MALLOC_CONF": "dirty_decay_ms:2000" + ",thp:always" * (sys.platform == "linux"),
}


@contextmanager
def reused() -> Iterator[None]:
    """For this process, which is given back what was kept afterwards."""
    if platform.libc_ver()[0] != "glibc":
        yield
        return
    libc, pool = ctypes.CDLL(None), pyarrow.default_memory_pool()
    pyarrow.set_memory_pool(pyarrow.system_memory_pool())
    libc.mallopt(_M_MMAP_THRESHOLD, _LARGEST_KEPT)
    libc.mallopt(_M_TRIM_THRESHOLD, _MOST_KEPT)
    libc.mallopt(_M_TOP_PAD, _MOST_KEPT // 2)  # a thread's heaps are this large, and would be dropped when empty
    try:
        yield
    finally:
        pyarrow.set_memory_pool(pool)
        libc.mallopt(_M_TOP_PAD, 128 << 10)
        libc.malloc_trim(0)


def ask_for_large_pages() -> None:
    """For a new thread. NumPy asks for them only under large arrays, but they stay for whatever takes their place."""
    untouched = [np.empty(_LARGEST_KEPT - (1 << 16), np.uint8) for _ in range(_THREAD_NEEDS // _LARGEST_KEPT)]
    untouched.clear()
