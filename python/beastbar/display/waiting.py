"""Says how far some work has got that nobody asked for by name, such as training on first use."""

import builtins
import contextlib
import sys
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from typing import TypeAlias

# It is told what is being done, and the share that is done. The last call has a share of 1.
Watcher: TypeAlias = Callable[[str, float], object]

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


@contextlib.contextmanager
def watched_by(watcher: Watcher) -> Iterator[None]:
    """Send all reports to a program that has a display of its own."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def tell_any_watcher(task: str, share: float) -> None:
    """Report work that is too short to print about. A watcher may end it by raising an exception."""
    if watcher := _watcher.get():
        watcher(task, share)


def _print(task: str, share: float) -> None:
    if sys.stderr is None:
        return
    if share == 0:
        print(f"{task}.", file=sys.stderr, flush=True)
    elif sys.stderr.isatty() or hasattr(builtins, "__IPYTHON__"):  # A notebook sets that name.
        print(f"\r{share:.0%}", end="\n" if share == 1 else "", file=sys.stderr, flush=True)


@contextlib.contextmanager
def waiting(task: str, steps: int) -> Iterator[Callable[[int], None]]:
    """Give a function to call with the number of steps done. Each further hundredth is shown."""
    watcher, shown = _watcher.get() or _print, 0

    def report(done: int) -> None:
        nonlocal shown
        if shown < (hundredths := 100 * done // steps) < 100:
            shown = hundredths
            watcher(task, hundredths / 100)

    watcher(task, 0)
    yield report
    watcher(task, 1)
