"""How a checkpoint recognises a policy written in Python: by its own source, and by how it plays.

No reading of code can find all that a policy depends on, such as a data file. So a run keeps a digest of the
moves in its first games, and resumes only if it plays those games the same again.
"""

import contextlib
import hashlib
import inspect
import zlib
from collections.abc import Iterator
from contextvars import ContextVar
from types import CodeType
from typing import Any, NamedTuple

import numpy as np

from beastbar.runs.tasks import Counts, Play
from beastcore.support.halt import Halt

SECONDS = 2.0  # of play, that a sample covers
_DIGESTS = 1 << 32
_NAME = "digest of the moves"
_checksums: ContextVar[list[int] | None] = ContextVar("checksums", default=None)


class Sample(NamedTuple):
    """A run's first games. The digest is a sum, so it does not depend on how they were cut into chunks."""

    games: int = 0
    digest: int = 0

    def plus(self, games: int, counts: Counts) -> "Sample":
        """With the next chunk, whose counts are from `play_and_digest`. It takes the digest out of them."""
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


def _names_in(code: CodeType) -> set[str]:
    inner = (each for each in code.co_consts if isinstance(each, CodeType))
    return set(code.co_names).union(*map(_names_in, inner))


def _source_of(definition: Any) -> str:
    """Nothing for a lambda, whose source is its whole line with all else that stands there."""
    with contextlib.suppress(OSError, TypeError):
        return "" if definition.__name__ == "<lambda>" else inspect.getsource(definition)
    return ""


def _texts(value: Any, module: str | None, seen: set[int]) -> Iterator[str]:
    """A constant; or the source of a function of this module, and then the texts of all that it names."""
    if isinstance(value, int | float | str):
        yield repr(value)
    elif inspect.isroutine(value) or inspect.isclass(value):
        value = getattr(value, "__func__", value)
        if id(value) not in seen and getattr(value, "__module__", None) == module:
            seen.add(id(value))
            yield _source_of(value)
            for named in _named_by(value):
                yield from _texts(named, module, seen)


def _named_by(definition: Any) -> list[object]:
    if not inspect.isfunction(definition):
        return list(filter(inspect.isfunction, getattr(definition, "__dict__", {}).values()))
    known = definition.__globals__
    enclosed = inspect.getclosurevars(definition).nonlocals.values()
    return [*enclosed, *(known[name] for name in sorted(_names_in(definition.__code__)) if name in known)]


def source_digest(policy: Any) -> str:
    """It catches an edit that changes play too rarely for a sample to show."""
    function = getattr(policy, "func", policy)  # of a partial
    definition = function if inspect.isroutine(function) else type(function)
    texts = _texts(definition, getattr(definition, "__module__", None), set())
    text = getattr(policy, "source_text", None) or "\n".join(texts)
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
