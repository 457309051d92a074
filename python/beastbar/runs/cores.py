"""How many threads a run takes by default, and work that is spread over them."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from beastbar.common.errors import quote

MAX_THREADS = 1024
T = TypeVar("T")
R = TypeVar("R")


def usable_cores() -> int:
    """What PYTHON_CPU_COUNT says, or else the cores that affinity and a container's quota leave."""
    stated = os.environ.get("PYTHON_CPU_COUNT", "").strip()  # Python reads it only from 3.13 on
    if stated in ("", "default"):
        import loky  # here, because it loads all of multiprocessing

        return min(int(loky.cpu_count()), MAX_THREADS)
    if not stated.isdecimal() or int(stated) < 1:
        raise ValueError(f"PYTHON_CPU_COUNT must be a number from 1 up or 'default', not {quote(stated)}")
    return min(int(stated), MAX_THREADS)


def on_threads(
    work: Callable[[T], R],
    items: Sequence[T],
    threads: int | None,
    progress: Callable[[int, int], object] | None,
) -> list[R]:
    """The work's results, in order. An error or Ctrl-C drops the items that have not begun."""
    pool, results = ThreadPoolExecutor(threads or usable_cores()), []
    try:
        for result in pool.map(work, items):
            results.append(result)
            if progress:
                progress(len(results), len(items))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
    return results
