"""Hands chunks to Dask, whose clusters grow, shrink and vanish while a run goes on."""

import functools
import sys
import time
import uuid
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, Executor, Future
from typing import Any

from beastbar import _version
from beastbar.runs import pools, tasks
from beastbar.runs.tasks import Play, Timed

_RECOUNT_SECONDS = 1.0
_PATIENCE_SECONDS = 2.0
_ASK_SECONDS = 1.0  # longer than a usual chunk, so that few ever ask the scheduler whether they are wanted
_LOST = "the connection to the Dask scheduler was lost or closed, or the scheduler cancelled the run"


def is_dask(executor: Executor) -> bool:
    module = sys.modules.get("distributed.cfexecutor")
    return module is not None and isinstance(executor, module.ClientExecutor)


def _count_threads() -> int:
    """Runs on a worker, since an executor does not tell which client it belongs to."""
    from distributed import get_client

    return sum(get_client().nthreads().values())


def _watch_task(key: str) -> Callable[[], bool]:
    """Runs on a worker. Dask lets a cancelled task work on, but its scheduler no longer lists it."""
    from distributed import get_client

    client, ask_at = get_client(), time.monotonic() + _ASK_SECONDS

    def is_cancelled() -> bool:
        nonlocal ask_at
        if time.monotonic() < ask_at:
            return False
        ask_at = time.monotonic() + _ASK_SECONDS
        try:
            return not any(key in keys for keys in client.processing().values())
        except (OSError, CancelledError, RuntimeError):  # the scheduler is gone, so nobody waits
            return True

    return is_cancelled


class Cluster:
    """A failure of the cluster, as against one of the games, is raised as a ConnectionError."""

    def __init__(self, executor: Executor, count: int | None) -> None:
        self._executor, self._stated, self._counted = executor, count, 1
        self._count: Future[int] | None = None
        self._recount_at = self._ask_again_at = time.monotonic()
        self._calls: dict[Future[Timed], Callable[[], Future[Timed]]] = {}
        self._newest: dict[Future[Timed], Future[Timed]] = {}  # the newest future of each chunk

    def _submit(self, key: str, *call: Any) -> Future[Any]:
        from distributed.client import ClosedClientError

        submit: Any = self._executor.submit  # Dask takes `key` for itself
        try:
            future: Future[Any] = submit(*call, key=key)
        except ClosedClientError:
            raise ConnectionError(_LOST) from None
        return future

    def width(self) -> int:
        if self._count and self._count.done():
            # A failed count is asked for again later.
            if not (self._count.cancelled() or self._count.exception()):
                self._counted = max(self._count.result(), 1)
            self._count, self._recount_at = None, time.monotonic() + _RECOUNT_SECONDS
        if not (self._stated or self._count) and time.monotonic() >= self._recount_at:
            self._count = self._submit(f"beastbar-count-{uuid.uuid4().hex}", _count_threads)
        return self._stated or self._counted

    def submit(self, play: Play, start: int, stop: int) -> Future[Timed]:
        key = f"beastbar-{uuid.uuid4().hex}"  # The key also keeps Dask from merging two runs' calls.
        watch = functools.partial(_watch_task, key)
        call = functools.partial(
            self._submit, key, tasks.remote, _version.__version__, watch, play, start, stop
        )
        future = call()
        self._calls[future], self._newest[future] = call, future
        self._ask_again_at = time.monotonic() + _PATIENCE_SECONDS
        return future

    def poll(self, future: Future[Timed]) -> Timed | None:
        from distributed import KilledWorker

        # If a task fails while its result is being fetched, the executor never settles its future. The same
        # key gives a new future for the same task.
        if time.monotonic() >= self._ask_again_at and not self._newest[future].done():
            self._newest[future] = self._calls[future]()
            self._ask_again_at = time.monotonic() + _PATIENCE_SECONDS
        try:
            played = pools.poll(self._newest[future])
        except KilledWorker as error:
            raise ConnectionError(
                "every Dask worker that tried a chunk of games died; their logs may say why"
            ) from error
        except CancelledError:
            raise ConnectionError(_LOST) from None
        if played:
            del self._calls[future], self._newest[future]
        return played

    def close(self, unwanted: Sequence[Future[Timed]]) -> None:
        if self._count:
            self._count.cancel()
        for future in reversed(unwanted):  # otherwise a worker that falls free would begin a later one
            self._newest[future].cancel()
