"""How a checkpoint recognises a policy written in Python: by its own source, and by how it plays.

No reading of code can find all that a policy depends on, such as a data file. So a run keeps a digest of the
moves in its first games, and resumes only if it plays those games the same again.
"""

import contextlib
import dis
import hashlib
import inspect
import re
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


def _globals_in(code: CodeType) -> set[str]:
    own = {each.argval for each in dis.get_instructions(code) if each.opname == "LOAD_GLOBAL"}
    return own.union(*(_globals_in(each) for each in code.co_consts if isinstance(each, CodeType)))


def _texts(definition: Any, module: str | None, seen: set[int]) -> Iterator[str]:
    """The source of a function or class of this module, and of the globals that it reads.

    Their values do not count, since a counter or a clock would then look like an edit.
    """
    definition = definition.__func__ if inspect.ismethod(definition) else definition
    is_ours = (
        inspect.isfunction(definition) or inspect.isclass(definition)
    ) and definition.__module__ == module
    if not is_ours or id(definition) in seen:
        return
    seen.add(id(definition))
    names = sorted(_globals_in(definition.__code__)) if inspect.isfunction(definition) else []
    with contextlib.suppress(OSError, TypeError):
        lines, _ = inspect.findsource(definition)
        yield from (line for line in lines if re.split("[ :=]", line)[0] in names and "=" in line)
        # The source of a lambda is its whole line, with all else that stands there.
        if definition.__name__ != "<lambda>":
            yield inspect.getsource(definition)
    if inspect.isclass(definition):
        parts = [*definition.__bases__, *vars(definition).values()]
    else:
        parts = [*map(definition.__globals__.get, names), getattr(definition, "__wrapped__", None)]
    for part in parts:
        yield from _texts(part, module, seen)


def source_digest(policy: Any) -> str:
    """It catches an edit that changes play too rarely for a sample to show."""
    function = getattr(policy, "func", policy)  # of a partial
    definitions = [function] if inspect.isroutine(function) else [type(function), type(function).__call__]
    texts = (text for each in definitions for text in _texts(each, getattr(each, "__module__", None), set()))
    text = getattr(policy, "source_text", None) or "".join(texts)
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
