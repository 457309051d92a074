"""Adds up a job's chunks. Counts are integers, so how the work was cut cannot change them."""

import contextlib
from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from typing import Protocol, TypeAlias, TypeVar

from beastbar.common.errors import quote
from beastbar.runs.chunks import Counts, as_workers, chunks
from beastcore.halt import Halt

Progress: TypeAlias = Callable[[int, int], object]


class Job(Protocol):
    @property
    def uses_python(self) -> bool:
        """Python callables are not run on threads."""

    def play(self, start: int, stop: int, halt: Halt) -> Counts: ...


@dataclass(frozen=True)
class Totals:
    """The counts of games 0 to `done`."""

    done: int
    counts: Counts
    partial: bool = True

    def plus(self, done: int, counts: Counts) -> "Totals":
        return Totals(done, {name: self.counts.get(name, 0) + array for name, array in counts.items()})


J = TypeVar("J", bound=Job)
R = TypeVar("R")


def run(
    job: J,
    total: int,
    summarise: Callable[[J, Totals], R],
    *,
    threads: int | None,
    executor: Executor | None,
    progress: Progress | None,
) -> R:
    """On Ctrl-C, the KeyboardInterrupt carries the result so far as `partial`."""
    workers = as_workers(threads, executor, job.uses_python)
    if progress is not None and not callable(progress):
        raise ValueError(f"progress must be a callable (done, total), not {quote(progress)}")
    totals = Totals(0, {})
    try:
        with contextlib.closing(chunks(job.play, 0, total, workers)) as played:
            for done, counts in played:
                totals = totals.plus(done, counts)
                if progress:
                    progress(done, total)
    except KeyboardInterrupt as interrupt:
        vars(interrupt)["partial"] = summarise(job, totals) if totals.done else None
        raise
    return summarise(job, replace(totals, partial=False))
