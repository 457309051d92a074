"""Keeps two runs from writing one file, and clears up after a run that was killed."""

import contextlib
import errno
import os
from collections.abc import Iterator
from contextvars import ContextVar
from pathlib import Path

from beastbar.storage.files import PathLike, beside, check_writable, real_path

_LOCK = ".beastbar-lock"
_held: ContextVar[frozenset[Path]] = ContextVar("held", default=frozenset())


@contextlib.contextmanager
def locked(lock: Path) -> Iterator[None]:
    """Raises TimeoutError at once if another holds the lock. It removes an earlier holder's drafts."""
    import filelock  # here, so that only those who keep a file wait for it

    with filelock.FileLock(lock, timeout=0, thread_local=False):
        try:
            for draft in lock.parent.glob(".*.tmp"):
                if draft.name.rsplit(".", 2)[0] == lock.name.removesuffix(_LOCK):
                    draft.unlink(missing_ok=True)
            yield
        finally:
            with contextlib.suppress(OSError):  # Windows cannot, and there the library does it
                lock.unlink()


@contextlib.contextmanager
def claimed(path: PathLike | None) -> Iterator[None]:
    """Be the only writer of a file for a while. Raises OSError if it cannot be written, or has a writer."""
    if path is None or (lock := beside(real_path(path), _LOCK)) in _held.get():
        yield
        return
    check_writable(path)
    with contextlib.ExitStack() as stack:
        try:
            stack.enter_context(locked(lock))
        except TimeoutError:
            message = "Another run is writing this file; wait for that, or choose another file"
            raise OSError(errno.EBUSY, message, os.fspath(path)) from None
        for other in set(lock.parent.glob(f".*{_LOCK}")) - {lock}:
            with contextlib.suppress(OSError), locked(other):
                pass  # its holder is gone
        stack.callback(_held.reset, _held.set(_held.get() | {lock}))
        yield
