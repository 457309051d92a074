"""Slow work, done while a screen stays alive."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from beastbar.display.waiting import Watcher, watched_by

T = TypeVar("T")


async def in_thread(work: Callable[[], T], watcher: Watcher) -> T:
    """On a daemon thread, so that quitting does not wait for a long search. That thread calls `watcher`."""
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            with watched_by(watcher):
                future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(future)
