"""Cuts a range of games into chunks, has workers play them, and hands them back in order."""

import contextlib
import os
import time
import uuid
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias

from beastbar import _version
from beastbar.common import checks
from beastcore.support.halt import Halt

if TYPE_CHECKING:
    from numpy.typing import NDArray

Counts: TypeAlias = "dict[str, NDArray[Any]]"
Play: TypeAlias = Callable[[int, int, Halt], Counts]  # the games from start to stop
Chunks: TypeAlias = Generator[tuple[int, Counts], None, None]

MAX_THREADS = 1024
# Short enough for Ctrl-C and checkpoints, long enough that handing a chunk over costs little.
_LOCAL_SECONDS, _REMOTE_SECONDS = 0.04, 0.4
_MAX_GROWTH = 16
_MAX_CHUNK = 1 << 24
_POLL_SECONDS = 0.2


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass(frozen=True)
class Workers:
    count: int
    executor: Executor | None
    grain: int

    def chunk_end(self, start: int, size: int, stop: int) -> int:
        if start % self.grain:
            size = 1  # get back in step first
        return min(stop, start + size + -(start + size) % self.grain)


def as_workers(threads: int | None, executor: Executor | None, uses_python: bool, grain: int) -> Workers:
    count = None if threads is None else checks.whole_number("threads", threads, 1, MAX_THREADS)
    if executor is not None:
        checks.instance("executor", executor, Executor)
        return Workers(count or _width(executor), executor, grain)
    return Workers(1 if uses_python else count or usable_cores(), None, grain)


def _width(executor: Executor) -> int:
    """Executors have no public word for their size, so ask the well-known ones in their own way."""
    if hasattr(executor, "_client"):  # Dask
        return max(sum(executor._client.nthreads().values()), 1)  # noqa: SLF001
    return int(getattr(executor, "_max_workers", usable_cores()))


def _timed(play: Play, start: int, stop: int, halt: Halt) -> tuple[Counts, float]:
    began = time.perf_counter()
    return play(start, stop, halt), time.perf_counter() - began


def _remote(version: str, token: str, play: Play, start: int, stop: int) -> tuple[Counts, float]:
    """The token keeps Dask from merging this call with one of another run."""
    if version != _version.__version__:
        raise ValueError(
            f"a worker runs beastbar {_version.__version__}, but this run needs {version}; "
            "install the same version everywhere"
        )
    return _timed(play, start, stop, Halt())


def _next_size(size: int, seconds: float, target: float, largest: int) -> int:
    return max(1, min(largest, int(size * min(_MAX_GROWTH, target / max(seconds, 1e-9)))))


def _in_this_thread(play: Play, start: int, stop: int, largest: int, workers: Workers) -> Chunks:
    size, halt = 1, Halt()
    while start < stop:
        end = workers.chunk_end(start, size, stop)
        counts, seconds = _timed(play, start, end, halt)
        yield end, counts
        start, size = end, _next_size(end - start, seconds, _LOCAL_SECONDS, largest)


def _on_workers(play: Play, start: int, stop: int, largest: int, workers: Workers) -> Chunks:
    halt, size, token = Halt(), 1, uuid.uuid4().hex
    target = _REMOTE_SECONDS if workers.executor else _LOCAL_SECONDS
    flying: deque[tuple[int, int, Future[tuple[Counts, float]]]] = deque()
    with contextlib.ExitStack() as stack:
        executor = workers.executor or stack.enter_context(ThreadPoolExecutor(workers.count))
        try:
            while start < stop or flying:
                while start < stop and len(flying) < 2 * workers.count:
                    # Near the end, chunks shrink so that all workers finish together.
                    fair_share = max(size // 8, (stop - start) // workers.count, 1)
                    end = workers.chunk_end(start, min(size, fair_share), stop)
                    if workers.executor:
                        future = executor.submit(_remote, _version.__version__, token, play, start, end)
                    else:
                        future = executor.submit(_timed, play, start, end, halt)
                    flying.append((start, end, future))
                    start = end
                begin, end, future = flying[0]
                # A wait without a time limit cannot be interrupted on Windows.
                while not future.done():
                    wait([future], timeout=_POLL_SECONDS)
                counts, seconds = future.result()
                flying.popleft()
                size = _next_size(end - begin, seconds, target, largest)
                yield end, counts
        finally:
            halt.request()
            for *_, future in flying:
                future.cancel()


def chunks(play: Play, start: int, stop: int, workers: Workers, largest: int = _MAX_CHUNK) -> Chunks:
    """Each chunk's end and counts. At most two chunks a worker are in flight; closing this stops them."""
    if workers.executor is None and workers.count == 1:
        return _in_this_thread(play, start, stop, largest, workers)
    return _on_workers(play, start, stop, largest, workers)
