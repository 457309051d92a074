"""Adds up a job's chunks. Counts are integers, so how the work was cut cannot change them."""

import contextlib
import functools
import time
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor, Executor
from dataclasses import dataclass, replace
from typing import Generic, Protocol, TypeAlias, TypedDict, TypeVar

from beastbar.common import checks
from beastbar.common.errors import quote
from beastbar.runs import checkpoints, samples
from beastbar.runs.checkpoints import Settings, Totals
from beastbar.runs.chunks import Counts, Workers, as_workers, chunks
from beastbar.runs.samples import Sample
from beastbar.storage.claims import claimed
from beastbar.storage.files import PathLike
from beastcore.support.halt import Halt

Progress: TypeAlias = Callable[[int, int], object]
R = TypeVar("R")

_SAVE_SECONDS = 2.0
_WORK_FOR_EACH_SAVE = 10  # a large network takes so long to write that it must be written less often
_FIRST_LOOK = 64


class RunOptions(TypedDict, total=False):
    """How a run is carried out. None of these can change its result."""

    threads: int | None  # None: every core. With an executor: how many workers to keep busy
    executor: Executor | None
    progress: Progress | None  # called with (done, total) now and then
    checkpoint: PathLike | None  # go on from this file, and keep it up to date


class Job(Protocol):
    @property
    def uses_python(self) -> bool:
        """Python callables are not run on threads."""

    @property
    def grain(self) -> int:
        """Games that must stay together: chunks are cut only at multiples of this."""

    def play(self, start: int, stop: int, halt: Halt) -> Counts: ...


@dataclass(frozen=True)
class Plan(Generic[R]):
    """`summarise` needs only what a checkpoint holds. `enough` may end the run before `total`."""

    settings: Settings
    job: Job
    total: int
    summarise: Callable[[Settings, Totals], R]
    enough: Callable[[Settings, Totals], bool] | None = None
    check: Callable[[Totals], None] | None = None  # raises if the totals have grown past a limit


def seed_for(seed: object, options: RunOptions) -> int:
    """Without a seed of its own, a run takes that of its checkpoint."""
    return checks.seed(checkpoints.stored_seed(options.get("checkpoint")) if seed is None else seed)


def workers_for(job: Job, options: RunOptions) -> Workers:
    return checked_workers(options, job.uses_python, job.grain)


def checked_workers(options: RunOptions, uses_python: bool = False, grain: int = 1) -> Workers:
    if not (options.get("progress") is None or callable(options["progress"])):
        raise ValueError(f"progress must be a callable (done, total), not {quote(options['progress'])}")
    return as_workers(options.get("threads"), options.get("executor"), uses_python, grain)


def _looks(plan: Plan[R]) -> Iterator[int]:
    """Where a run may stop. The places are fixed, so that stopping depends on the seed alone."""
    look = _FIRST_LOOK
    while plan.enough and look < plan.total:
        yield look
        look += look // 8
    yield plan.total


def check_sample(job: Job, stored: Sample, options: RunOptions) -> None:
    """Play a checkpoint's sample again. Raises ValueError if the policies now make other moves in it."""
    play, found = functools.partial(samples.play_and_digest, job.play), Sample()
    with contextlib.closing(chunks(play, 0, stored.games, workers_for(job, options))) as played:
        for done, counts in played:
            found = found.plus(done, counts)
    if found != stored:
        raise ValueError(
            f"{options.get('checkpoint')} is from a run with other settings: its policy_code now plays "
            f"its first games otherwise, so {checkpoints.EDITED_POLICY}"
        )


def steps_of(
    plan: Plan[R], totals: Totals, workers: Workers, takes_sample: bool
) -> Generator[Totals, None, None]:
    """The totals after each further chunk."""
    play = functools.partial(samples.play_and_digest, plan.job.play) if takes_sample else plan.job.play
    sample_until = None  # counted from the first chunk, since workers may be slow to start
    for look in _looks(plan):
        if look < totals.done:
            continue
        with contextlib.closing(chunks(play, totals.done, look, workers)) as played:
            for done, counts in played:
                if takes_sample:
                    longer = totals.sample.plus(done, counts)
                    sample_until = sample_until or time.monotonic() + samples.SECONDS
                    if totals.sample.games == totals.done and time.monotonic() < sample_until:
                        totals = replace(totals, sample=longer)
                totals = totals.plus(done, counts)
                if plan.check:
                    plan.check(totals)
                yield totals
        if plan.enough and plan.enough(plan.settings, totals):
            break
    yield replace(totals, partial=False)


def supervised(
    settings: Settings,
    steps_from: Callable[[Totals], Generator[Totals, None, None]],
    summarise: Callable[[Settings, Totals], R],
    path: PathLike | None,
    report: Callable[[Totals], object] | None = None,
) -> R:
    """Take a run's steps from its checkpoint on, and keep that up to date.

    On Ctrl-C, a failed write or lost workers, the exception carries the result so far as `partial`.
    """
    with claimed(path):
        settings = checkpoints.worked_out(settings, path is not None)
        totals = Totals(0, {}) if path is None else checkpoints.resume(path, settings)
        return _kept_up(settings, totals, steps_from(totals), summarise, path, report)


def _kept_up(
    settings: Settings,
    totals: Totals,
    steps: Generator[Totals, None, None],
    summarise: Callable[[Settings, Totals], R],
    path: PathLike | None,
    report: Callable[[Totals], object] | None,
) -> R:
    saved, save_at = totals, time.monotonic()
    try:
        try:
            for totals in steps:
                if path is not None and (began := time.monotonic()) >= save_at:
                    checkpoints.write(path, settings, totals)
                    pause = max(_SAVE_SECONDS, _WORK_FOR_EACH_SAVE * (time.monotonic() - began))
                    saved, save_at = totals, time.monotonic() + pause
                if report:
                    report(totals)
        finally:
            steps.close()
            if path is not None and totals is not saved:
                checkpoints.write(path, settings, totals)
    except (KeyboardInterrupt, OSError, BrokenExecutor) as error:
        vars(error)["partial"] = summarise(settings, totals) if totals.done else None
        raise
    return summarise(settings, totals)


def run(plan: Plan[R], options: RunOptions) -> R:
    workers, progress, path = (
        workers_for(plan.job, options),
        options.get("progress"),
        options.get("checkpoint"),
    )

    def report(totals: Totals) -> None:
        if progress and totals.partial:
            progress(totals.done, plan.total)

    def steps(totals: Totals) -> Generator[Totals, None, None]:
        if totals.sample.games:
            check_sample(plan.job, totals.sample, options)
        return steps_of(plan, totals, workers, path is not None and plan.job.uses_python)

    return supervised(plan.settings, steps, plan.summarise, path, report)
