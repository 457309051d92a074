"""Hands chunks to our own threads or to a user's executor, and calls them off again."""

import contextlib
import functools
import tempfile
import uuid
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from pathlib import Path
from typing import Protocol

from beastbar import _version
from beastbar.runs import tasks
from beastbar.runs.cores import usable_cores
from beastbar.runs.tasks import Play, Timed
from beastcore.support.halt import Halt

POLL_SECONDS = 0.2  # a wait without a time limit cannot be interrupted on Windows


class Pool(Protocol):
    def width(self) -> int:
        """How many chunks it can play at once, as of now."""

    def submit(self, play: Play, start: int, stop: int) -> Future[Timed]: ...

    def poll(self, future: Future[Timed]) -> Timed | None:
        """Wait a moment for a chunk. None means that it is still being played."""

    def close(self, unwanted: Sequence[Future[Timed]]) -> None:
        """End the work on these chunks, even if it has begun. A user's executor stays usable."""


def poll(future: Future[Timed]) -> Timed | None:
    if not future.done():
        wait([future], timeout=POLL_SECONDS)
    return future.result() if future.done() else None


class OwnThreads:
    def __init__(self, count: int) -> None:
        self._count, self._executor, self._halt = count, ThreadPoolExecutor(count), Halt()

    def width(self) -> int:
        return self._count

    def submit(self, play: Play, start: int, stop: int) -> Future[Timed]:
        return self._executor.submit(tasks.timed, play, start, stop, self._halt)

    def poll(self, future: Future[Timed]) -> Timed | None:
        return poll(future)

    def close(self, unwanted: Sequence[Future[Timed]]) -> None:
        self._halt.request()
        self._executor.shutdown(cancel_futures=True)


def _stop_file(token: str) -> Path:
    return Path(tempfile.gettempdir(), f"beastbar-stop-{token}")


def _watch_file(token: str) -> Callable[[], bool]:
    try:
        return _stop_file(token).exists
    except OSError:  # a machine with no folder for temporary files can still play
        return lambda: False


class UsersPool:
    """Any executor. None can end a call that has begun, so its workers watch for a file to appear."""

    def __init__(self, executor: Executor, count: int | None) -> None:
        # An executor does not tell its size, so it is taken to have a worker for each core.
        self._executor, self._token, self._count = executor, uuid.uuid4().hex, count or usable_cores()

    def width(self) -> int:
        return self._count

    def submit(self, play: Play, start: int, stop: int) -> Future[Timed]:
        watcher = functools.partial(_watch_file, self._token)
        return self._executor.submit(tasks.remote, _version.__version__, watcher, play, start, stop)

    def poll(self, future: Future[Timed]) -> Timed | None:
        return poll(future)

    def close(self, unwanted: Sequence[Future[Timed]]) -> None:
        begun = [future for future in unwanted if not (future.cancel() or future.done())]
        if not begun:
            return

        def tidy(_: Future[Timed]) -> None:
            if all(future.done() for future in begun):
                _stop_file(self._token).unlink(missing_ok=True)

        with contextlib.suppress(OSError):  # it must not hide why the run ended
            _stop_file(self._token).touch(exist_ok=False)
            for future in begun:
                future.add_done_callback(tidy)
