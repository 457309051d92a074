"""Cuts a range of games into chunks, has workers play them, and hands them back in order."""

from collections import deque
from collections.abc import Generator
from concurrent.futures import Executor, Future
from dataclasses import dataclass
from typing import TypeAlias

from beastbar.common import checks
from beastbar.runs import tasks
from beastbar.runs.clusters import Cluster, is_dask
from beastbar.runs.cores import MAX_THREADS, usable_cores
from beastbar.runs.pools import OwnThreads, Pool, UsersPool
from beastbar.runs.tasks import Play, Timed, timed
from beastcore.support.halt import Halt

Counts: TypeAlias = tasks.Counts
Chunks: TypeAlias = Generator[tuple[int, Counts], None, None]

# Short enough for Ctrl-C and checkpoints, long enough that handing a chunk over costs little.
_LOCAL_SECONDS, _REMOTE_SECONDS = 0.04, 0.4
_MAX_GROWTH = 16
MAX_CHUNK = 1 << 24


@dataclass(frozen=True)
class Workers:
    count: int | None  # None: as many as a cluster has, or as this machine has cores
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
        return Workers(count, executor, grain)
    return Workers(1 if uses_python else count or usable_cores(), None, grain)


def _pool(workers: Workers) -> Pool:
    if workers.executor is None:
        return OwnThreads(workers.count or usable_cores())
    return (Cluster if is_dask(workers.executor) else UsersPool)(workers.executor, workers.count)


def _next_size(size: int, seconds: float, target: float, largest: int) -> int:
    return max(1, min(largest, int(size * min(_MAX_GROWTH, target / max(seconds, 1e-9)))))


def _in_this_thread(play: Play, start: int, stop: int, largest: int, workers: Workers) -> Chunks:
    size, halt = 1, Halt()
    while start < stop:
        end = workers.chunk_end(start, size, stop)
        counts, seconds = timed(play, start, end, halt)
        yield end, counts
        start, size = end, _next_size(end - start, seconds, _LOCAL_SECONDS, largest)


def _on_workers(play: Play, start: int, stop: int, largest: int, workers: Workers) -> Chunks:
    pool, size = _pool(workers), 1
    target = _REMOTE_SECONDS if workers.executor else _LOCAL_SECONDS
    flying: deque[tuple[int, int, Future[Timed]]] = deque()
    try:
        while start < stop or flying:
            width = pool.width()
            while start < stop and len(flying) < 2 * width:
                # Near the end, chunks shrink so that all workers finish together.
                fair_share = max(size // 8, (stop - start) // width, 1)
                end = workers.chunk_end(start, min(size, fair_share), stop)
                flying.append((start, end, pool.submit(play, start, end)))
                start = end
            begin, end, future = flying[0]
            if played := pool.poll(future):
                counts, seconds = played
                flying.popleft()
                size = _next_size(end - begin, seconds, target, largest)
                yield end, counts
    finally:
        pool.close([future for *_, future in flying])


def chunks(play: Play, start: int, stop: int, workers: Workers, largest: int = MAX_CHUNK) -> Chunks:
    """Each chunk's end and counts. At most two chunks a worker are in flight; closing this stops them."""
    if workers.executor is None and workers.count == 1:
        return _in_this_thread(play, start, stop, largest, workers)
    return _on_workers(play, start, stop, largest, workers)
