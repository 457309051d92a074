"""What was trained on first use, in the user's cache folder. No fault of the folder is an error."""

import contextlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import Protocol, TypeVar

from beastbar.common.errors import ParseError
from beastbar.display.waiting import waiting
from beastbar.storage.files import as_path

SIZE_LIMIT = 50_000_000  # bytes
_LONGEST_WAIT = 180  # seconds, for another process that is training the same network
_HEX = "[0-9a-f]" * 16


class Trained(Protocol):
    def digest(self) -> str: ...


T = TypeVar("T", bound=Trained)


def folder() -> Path:
    """The folder may not exist yet. Raises OSError if the user has no home folder, and names no other."""
    import platformdirs  # here, like filelock, so that play under the usual rules does not wait for it

    if named := os.environ.get("BEASTBAR_CACHE"):
        return as_path(named)
    with contextlib.suppress(RuntimeError):
        if (usual := platformdirs.user_cache_path("beastbar", appauthor=False)).is_absolute():
            return usual
    raise FileNotFoundError("there is no home folder")


def _name(key: str, digest: str) -> str:
    """A file's name has the digest of its weights, so that no other file can pass for it."""
    return f"network-{key}-{digest}.npz"


def _found(key: str, read: Callable[[Path], T]) -> T | None:
    for path in folder().glob(_name(key, _HEX)):
        with contextlib.suppress(OSError, ParseError):
            network = read(path)
            if path.name == _name(key, network.digest()):
                with contextlib.suppress(OSError):
                    path.touch()  # this marks it as just used
                return network
    return None


def _keep(key: str, network: T, write: Callable[[Path, T], None]) -> None:
    """Store a network, and delete those used longest ago if the folder is then too large."""
    write(folder() / _name(key, network.digest()), network)
    sizes = {path: path.stat() for path in folder().glob(_name(_HEX, _HEX))}
    room = SIZE_LIMIT
    for path in sorted(sizes, key=lambda path: -sizes[path].st_mtime_ns):
        room -= sizes[path].st_size
        if room < 0:
            path.unlink(missing_ok=True)


def kept_or_trained(
    key: str, train: Callable[[], T], read: Callable[[Path], T], write: Callable[[Path, T], None]
) -> T:
    """The key is 16 hexadecimal digits. A second process that wants the network waits for the first."""
    import filelock

    with contextlib.ExitStack() as stack:
        # Without a folder or a lock it trains all the same, to the same weights.
        with contextlib.suppress(OSError, NotImplementedError):
            if network := _found(key, read):
                return network
            folder().mkdir(parents=True, exist_ok=True)
            lock = filelock.FileLock(folder() / f"training-{key[:2]}.lock")
            try:
                stack.enter_context(lock.acquire(blocking=False))
            except filelock.Timeout:
                with waiting("Waiting for a training that is under way", 1):
                    stack.enter_context(lock.acquire(_LONGEST_WAIT))
            if network := _found(key, read):
                return network
        network = train()
        with contextlib.suppress(OSError):
            _keep(key, network, write)
        return network
