"""How a checkpoint recognises a policy written in Python: by its own source, and by how it plays.

No reading of code can find all that a policy depends on, such as a data file. So a run keeps a digest of the
moves in its first games, and resumes only if it plays those games the same again.
"""

import contextlib
import hashlib
import inspect
import zlib
from contextvars import ContextVar
from typing import Any, NamedTuple

import numpy as np

from beastbar.runs.tasks import Counts, Play
from beastcore.support.halt import Halt

SECONDS = 2.0  # a sample covers so much play
_DIGESTS = 1 << 32
_NAME = "digest of the moves"
_checksums: ContextVar[list[int] | None] = ContextVar("checksums", default=None)


class Sample(NamedTuple):
    """A run's first games. The digest is a sum, so it does not depend on how they were cut into chunks."""

    games: int = 0
    digest: int = 0

    def plus(self, games: int, counts: Counts) -> "Sample":
        """Add the next chunk, whose counts are from `play_and_digest`, and take the digest out of them."""
        return Sample(games, (self.digest + int(counts.pop(_NAME))) % _DIGESTS)


NO_SAMPLE = Sample()


def note(*decision: object) -> None:
    """A policy in Python calls this with each move, and what tells that decision from the run's others."""
    if (checksums := _checksums.get()) is not None:
        checksums[0] += zlib.crc32(repr(decision).encode())


def play_and_digest(play: Play, start: int, stop: int, halt: Halt) -> Counts:
    checksums = [0]
    before = _checksums.set(checksums)
    try:
        return play(start, stop, halt) | {_NAME: np.array(checksums[0] % _DIGESTS)}
    finally:
        _checksums.reset(before)


def _source_of(definition: Any) -> str:
    """A definition's source. A lambda has none, because Python gives the whole line on which it stands."""
    with contextlib.suppress(OSError, TypeError):
        if getattr(definition, "__name__", None) != "<lambda>":
            return inspect.getsource(definition).strip()  # Python 3.14 reads an empty file as one blank line
    return ""


def source_digest(policy: Any) -> str:
    """It catches an edit of the policy itself that changes play too rarely for a sample to show."""
    function = getattr(policy, "func", policy)  # a partial keeps its function there
    definitions = [function] if inspect.isroutine(function) else [type(function), type(function).__call__]
    text = getattr(policy, "source_text", None) or "".join(map(_source_of, definitions))
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
