"""Hands chunks to Dask, whose clusters grow, shrink and vanish while a run goes on."""

import contextlib
import functools
import time
import uuid
from collections.abc import Sequence
from concurrent.futures import CancelledError, Executor, Future
from typing import Any

from beastbar import _version
from beastbar.runs import pools, tasks
from beastbar.runs.supplies import Supplies
from beastbar.runs.tasks import Outcome, Play

_RECOUNT_SECONDS = 1.0


def dask_client(executor: Executor) -> Any:
    """The client behind Dask's executor, which has no public name. None for any other executor."""
    client = getattr(executor, "_client", None)
    return client if hasattr(client, "nthreads") else None


def _is_cancelled(key: str) -> bool:
    """Runs on a worker. Dask only marks a running task as cancelled, and lets it work on."""
    from distributed import Worker

    return any(
        task.state == "cancelled"
        for worker in list(Worker._instances)  # noqa: SLF001 (get_worker fails outside the task's thread)
        if (task := worker.state.tasks.get(key))
    )


class Cluster:
    """A failure of the cluster, as against one of the games, is raised as a ConnectionError."""

    def __init__(self, executor: Executor, count: int | None) -> None:
        self._executor, self._client = executor, dask_client(executor)
        self._stated, self._counted, self._recount_at = count, 1, time.monotonic()
        self._keys: dict[Future[Outcome], str] = {}

    def _check_connection(self) -> None:
        if self._client.status != "running":
            raise ConnectionError("the connection to the Dask scheduler was lost")

    def width(self) -> int:
        self._check_connection()
        if not self._stated and time.monotonic() >= self._recount_at:
            with contextlib.suppress(OSError):  # a busy scheduler is asked again later
                threads = self._client.nthreads(callback_timeout=_RECOUNT_SECONDS)
                self._counted = max(sum(threads.values()), 1)
            self._recount_at = time.monotonic() + _RECOUNT_SECONDS
        return self._stated or self._counted

    def submit(self, play: Play, start: int, stop: int, supplies: Supplies) -> Future[Outcome]:
        self._check_connection()
        key = f"beastbar-{uuid.uuid4().hex}"  # also keeps Dask from merging this call with another run's
        submit: Any = self._executor.submit  # Dask takes `key` for itself
        is_cancelled = functools.partial(_is_cancelled, key)
        future: Future[Outcome] = submit(
            tasks.remote, _version.__version__, is_cancelled, play, start, stop, supplies, key=key
        )
        self._keys[future] = key
        return future

    def _poll(self, future: Future[Outcome]) -> Outcome | None:
        if played := pools.poll(future):
            del self._keys[future]
            return played
        # If a task fails while its result is being fetched, the executor never settles its future.
        state = self._client.futures.get(self._keys[future])
        if state is None or state.status == "cancelled":
            raise CancelledError
        if state.status == "error":
            raise state.exception
        return None

    def poll(self, future: Future[Outcome]) -> Outcome | None:
        from distributed import KilledWorker

        try:
            return self._poll(future)
        except KilledWorker as error:
            raise ConnectionError(
                "every Dask worker that tried a chunk of games died; their logs may say why"
            ) from error
        except CancelledError:
            self._check_connection()
            raise ConnectionError(
                "the Dask scheduler was stopped or restarted, or cancelled the run"
            ) from None

    def close(self, unwanted: Sequence[Future[Outcome]]) -> None:
        for future in reversed(unwanted):  # or a worker that falls free would begin a later one
            future.cancel()
