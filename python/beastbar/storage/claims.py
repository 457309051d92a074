"""Keeps two runs from writing one file, and clears up after a run that was killed."""

import contextlib
import errno
import os
from collections.abc import Iterator
from contextvars import ContextVar
from pathlib import Path

from beastbar.storage.files import PathLike, beside, check_writable, real_path

_LOCK = ".beastbar-lock"
_PATIENCE_SECONDS = 0.1  # another command may hold a lock for a moment, to see if it is stale
_held: ContextVar[frozenset[Path]] = ContextVar("held", default=frozenset())


@contextlib.contextmanager
def _locked(lock: Path, seconds: float) -> Iterator[None]:
    """Raises TimeoutError if another holds the lock. It removes an earlier holder's drafts."""
    import filelock  # here, so that only those who keep a file wait for it

    with filelock.FileLock(lock, timeout=seconds, thread_local=False):
        try:
            for draft in lock.parent.glob(".*.tmp"):
                if draft.name.rsplit(".", 2)[0] == lock.name.removesuffix(_LOCK):
                    draft.unlink(missing_ok=True)
            yield
        finally:
            # A waiter that gets the removed file is sent round again by the library.
            with contextlib.suppress(OSError):  # Windows cannot, and there the library does it
                lock.unlink()


@contextlib.contextmanager
def exclusively(path: PathLike) -> Iterator[None]:
    """Be the only writer of a file for a while. Raises OSError if it cannot be written, or has a writer."""
    lock = beside(real_path(path), _LOCK)
    check_writable(path)
    with contextlib.ExitStack() as stack:
        try:
            stack.enter_context(_locked(lock, _PATIENCE_SECONDS))
        except TimeoutError:
            message = "Another command is writing this file; end that one, or choose another file"
            raise OSError(errno.EBUSY, message, os.fspath(path)) from None
        for other in set(lock.parent.glob(f".*{_LOCK}")) - {lock}:
            with contextlib.suppress(OSError), _locked(other, 0):
                pass  # its holder is gone
        yield


@contextlib.contextmanager
def claimed(path: PathLike | None) -> Iterator[None]:
    """The same, unless there is no path or the caller has claimed it already."""
    if path is None or real_path(path) in _held.get():
        yield
        return
    with exclusively(path):
        before = _held.set(_held.get() | {real_path(path)})
        try:
            yield
        finally:
            _held.reset(before)
