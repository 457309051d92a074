"""What a worker does with one chunk."""

import threading
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias

from beastbar import _version
from beastcore.support.halt import Halt, HaltedError

if TYPE_CHECKING:
    from numpy.typing import NDArray

Counts: TypeAlias = "dict[str, NDArray[Any]]"
Play: TypeAlias = Callable[[int, int, Halt], Counts]  # the games from start to stop
Timed: TypeAlias = tuple[Counts, float]  # counts, and the seconds that they took

_WATCH_SECONDS = 0.05


def timed(play: Play, start: int, stop: int, halt: Halt) -> Timed:
    began = time.perf_counter()
    return play(start, stop, halt), time.perf_counter() - began


def remote(
    version: str, watcher: Callable[[], Callable[[], bool]], play: Play, start: int, stop: int
) -> Timed:
    """Play where the run's own Halt cannot reach. `watcher` gives a test of whether the run gave up."""
    if version != _version.__version__:
        raise ValueError(
            f"a worker runs beastbar {_version.__version__}, but this run needs {version}; "
            "install the same version everywhere"
        )
    is_abandoned = watcher()
    if is_abandoned():
        raise HaltedError
    halt, over = Halt(), threading.Event()

    def watch() -> None:
        while not over.wait(_WATCH_SECONDS):
            if is_abandoned():
                halt.request()

    try:
        threading.Thread(target=watch, daemon=True).start()
        return timed(play, start, stop, halt)
    finally:
        over.set()
