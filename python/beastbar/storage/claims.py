"""Keeps two runs from writing one file, and clears up after a run that was killed."""

import contextlib
import errno
import os
from collections.abc import Iterator
from contextvars import ContextVar
from pathlib import Path

from beastbar.storage.files import PathLike, beside, check_writable, real_path

_LOCK = ".beastbar-writer"
_PATIENCE_SECONDS = 0.1  # the library needs a second try to take over the lock of a holder that died
_held: ContextVar[frozenset[Path]] = ContextVar("held", default=frozenset())


def _locked(marker: Path) -> contextlib.AbstractContextManager[object]:
    """Raises TimeoutError if another holds the lock.

    A soft lock needs no `flock` and leaves no file behind. A dead holder on this machine loses it.
    """
    import filelock  # here, so that only those who keep a file wait for it

    return filelock.SoftFileLock(marker, timeout=_PATIENCE_SECONDS, thread_local=False)


def _clear_drafts(own_marker: Path) -> None:
    """Remove those that killed runs left in the folder. A draft with no marker may be a plain save's."""
    for draft in list(own_marker.parent.glob(".*.tmp")):
        marker = draft.with_name(draft.name.rsplit(".", 2)[0] + _LOCK)
        with contextlib.suppress(OSError):
            if marker.exists():
                with contextlib.nullcontext() if marker == own_marker else _locked(marker):
                    draft.unlink()


def if_it_died(path: PathLike) -> str:
    """What to do about a writer whose end cannot be seen from here."""
    return f"If it has died, as on another machine, delete {beside(real_path(path), _LOCK)}"


@contextlib.contextmanager
def exclusively(path: PathLike) -> Iterator[None]:
    """Be the only writer of a file for a while. Raises OSError if it cannot be written, or has a writer."""
    marker = beside(real_path(path), _LOCK)
    check_writable(path)
    with contextlib.ExitStack() as stack:
        try:
            stack.enter_context(_locked(marker))
        except TimeoutError:
            message = "Another command is writing this file; end that one, or choose another file"
            raise OSError(errno.EBUSY, f"{message}. {if_it_died(path)}", os.fspath(path)) from None
        _clear_drafts(marker)
        yield


@contextlib.contextmanager
def claimed(path: PathLike | None) -> Iterator[None]:
    """Write a file `exclusively`, unless there is no path or the caller has claimed it already."""
    if path is None or real_path(path) in _held.get():
        yield
        return
    with exclusively(path):
        before = _held.set(_held.get() | {real_path(path)})
        try:
            yield
        finally:
            _held.reset(before)
