"""The coach's slow work, kept off the thread that answers taps."""

import asyncio
import time
from collections.abc import Hashable
from typing import Any, TypeVar

from starlette.exceptions import HTTPException

from beastbar.hosting.threads import in_thread
from beastbar.web.messages import Answer, Progress
from beastbar.web.questions import Question
from beastbar.web.trainings import Trainings

MAX_WAITING = 40
_AT_ONCE = 3
_REMEMBERED = 100
_PATIENCE = 0.4  # seconds, after which a request gets the progress and asks again
_UNWANTED_AFTER = 2.0  # seconds in which nobody has asked again
_THINKING = Progress("Thinking", None)
T = TypeVar("T")


class _UnwantedError(Exception):
    """Ends a job from within its work."""


class _Job:
    def __init__(self, question: Question[Any], slots: asyncio.Semaphore, trainings: Trainings) -> None:
        self.progress, self.asked_at = _THINKING, time.monotonic()
        self.task = asyncio.create_task(self._run(question, slots, trainings))
        self.task.add_done_callback(lambda _: self.has_failed)  # so that an error counts as noticed

    @property
    def has_failed(self) -> bool:
        return self.task.done() and (self.task.cancelled() or self.task.exception() is not None)

    def _show(self, task: str, share: float) -> None:
        self.progress = Progress(task, share) if share < 1 else _THINKING

    def _show_or_stop(self, task: str, share: float) -> None:
        if time.monotonic() > self.asked_at + _UNWANTED_AFTER:
            raise _UnwantedError
        self._show(task, share)

    async def _run(self, question: Question[Any], slots: asyncio.Semaphore, trainings: Trainings) -> object:
        if question.view:
            await trainings.until_ready(question.view, self._show)
        self.progress = Progress("Waiting for other work", None)
        async with slots:
            self._show_or_stop("", 1)
            return await in_thread(lambda: question.work(self._show_or_stop), self._show_or_stop)


class Jobs:
    """Work with one key is done once, however many tabs ask for it, and only while some tab does."""

    def __init__(self, trainings: Trainings) -> None:
        self._jobs: dict[Hashable, _Job] = {}
        self._slots, self._trainings = asyncio.Semaphore(_AT_ONCE), trainings

    def _begin(self, question: Question[Any]) -> None:
        done = [key for key, job in self._jobs.items() if job.task.done()]
        for old in done[:-_REMEMBERED]:
            del self._jobs[old]
        since = time.monotonic() - _UNWANTED_AFTER
        if sum(not job.task.done() and job.asked_at > since for job in self._jobs.values()) >= MAX_WAITING:
            raise HTTPException(429, f"the limit is {MAX_WAITING} questions at once; try again soon")
        self._jobs[question.key] = _Job(question, self._slots, self._trainings)

    async def answer(self, question: Question[T]) -> Answer[T]:
        """An error goes to whoever waits for it, and the next to ask starts the work again."""
        if question.key not in self._jobs:
            self._begin(question)
        job = self._jobs[question.key]
        job.asked_at = time.monotonic()
        await asyncio.wait([job.task], timeout=_PATIENCE)
        if job.has_failed and self._jobs.get(question.key) is job:
            del self._jobs[question.key]
        if not job.task.done() or isinstance(job.task.exception(), _UnwantedError):
            return Answer(job.progress, None)
        result: Any = job.task.result()
        return Answer(None, result)
