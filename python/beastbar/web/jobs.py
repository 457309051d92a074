"""Slow work, kept off the thread that answers taps."""

import asyncio
import contextlib
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any

from starlette.exceptions import HTTPException

from beastbar.display.waiting import Watcher
from beastbar.hosting.threads import in_thread

MAX_WAITING = 40
_REMEMBERED = 100
_PATIENCE = 0.4  # seconds, after which a request gets the progress and asks again


class _Job:
    def __init__(self, work: Callable[[Watcher], object], slots: asyncio.Semaphore) -> None:
        self.progress: dict[str, Any] = {"task": "Waiting for other work", "share": None}
        self.task = asyncio.create_task(self._run(work, slots))

    def _watch(self, task: str, share: float) -> None:
        self.progress = {"task": task, "share": share} if share < 1 else {"task": "Thinking", "share": None}

    async def _run(self, work: Callable[[Watcher], object], slots: asyncio.Semaphore) -> object:
        async with slots:
            self._watch("", 1)
            return await in_thread(lambda: work(self._watch), self._watch)


class Jobs:
    """Work with one key is done once, however many tabs ask for it."""

    def __init__(self, at_once: int) -> None:
        self._jobs: OrderedDict[Hashable, _Job] = OrderedDict()
        self._slots = asyncio.Semaphore(at_once)

    async def answer(self, key: Hashable, work: Callable[[Watcher], object]) -> dict[str, object]:
        """Either the "result", or the "progress" so far."""
        if key not in self._jobs:
            done = [each for each, job in self._jobs.items() if job.task.done()]
            if len(self._jobs) - len(done) >= MAX_WAITING:
                raise HTTPException(429, f"the limit is {MAX_WAITING} questions at once; try again soon")
            for old in done[:-_REMEMBERED]:
                del self._jobs[old]
            self._jobs[key] = _Job(work, self._slots)
        job = self._jobs[key]
        with contextlib.suppress(TimeoutError):
            return {"result": await asyncio.wait_for(asyncio.shield(job.task), _PATIENCE)}
        return {"progress": job.progress}
