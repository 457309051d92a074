"""Adds up a job's chunks. Counts are integers, so how the work was cut cannot change them."""

import contextlib
import functools
import time
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor
from dataclasses import dataclass, replace
from typing import Generic, Protocol, TypeVar

from beastbar.common import checks
from beastbar.common.errors import quote
from beastbar.runs import checkpoints, samples
from beastbar.runs.checkpoints import Settings, Totals
from beastbar.runs.chunks import MAX_CHUNK, Counts, Workers, as_workers, chunks
from beastbar.runs.options import RunOptions, WorkOptions
from beastbar.runs.samples import Sample
from beastbar.runs.tasks import Play
from beastbar.storage.claims import claimed
from beastbar.storage.files import PathLike
from beastcore.support.halt import Halt

R = TypeVar("R")

_SAVE_SECONDS = 2.0
_WORK_FOR_EACH_SAVE = 10  # a large network takes so long to write that it must be written less often
_FIRST_LOOK = 64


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


def seed_for(options: RunOptions) -> int:
    """The run's seed. Without one of its own, it takes that of its checkpoint."""
    seed = options.get("seed")
    return checks.seed(checkpoints.stored_seed(options.get("checkpoint")) if seed is None else seed)


def workers_for(job: Job, options: WorkOptions) -> Workers:
    return checked_workers(options, job.uses_python, job.grain)


def checked_workers(options: WorkOptions, uses_python: bool = False, grain: int = 1) -> Workers:
    if not (options.get("progress") is None or callable(options["progress"])):
        raise ValueError(f"progress must be a callable (done, total), not {quote(options['progress'])}")
    return as_workers(options.get("threads"), options.get("executor"), uses_python, grain)


def _looks(plan: Plan[R]) -> Iterator[int]:
    """The places at which a run may stop. They are fixed, so that stopping depends on the seed alone."""
    look = _FIRST_LOOK
    while plan.enough and look < plan.total:
        yield look
        look += look // 8
    yield plan.total


class Runner:
    """Plays a job's games. With a checkpoint and a policy in Python, it keeps a sample of the first."""

    def __init__(self, job: Job, options: RunOptions) -> None:
        self._job, self._workers, self._path = job, workers_for(job, options), options.get("checkpoint")
        self._sample_until: float | None = None  # set at the first chunk, since workers may be slow to start

    def steps(
        self, totals: Totals, stop: int, play: Play | None = None, largest: int = MAX_CHUNK
    ) -> Generator[Totals, None, None]:
        """The totals after each further chunk. Games that another `play` gives are no part of the sample."""
        takes_sample = play is None and self._path is not None and self._job.uses_python
        play = functools.partial(samples.play_and_digest, self._job.play) if takes_sample else play
        with contextlib.closing(
            chunks(play or self._job.play, totals.done, stop, self._workers, largest)
        ) as played:
            for done, counts in played:
                if takes_sample:
                    longer = totals.sample.plus(done, counts)
                    self._sample_until = self._sample_until or time.monotonic() + samples.SECONDS
                    if totals.sample.games == totals.done and time.monotonic() < self._sample_until:
                        totals = replace(totals, sample=longer)
                totals = totals.plus(done, counts)
                yield totals

    def check(self, stored: Sample) -> None:
        """Play a checkpoint's sample again. Raises ValueError if the policies now make other moves in it."""
        if not stored.games:
            return
        play, found = functools.partial(samples.play_and_digest, self._job.play), Sample()
        for done, counts in chunks(play, 0, stored.games, self._workers):
            found = found.plus(done, counts)
        if found != stored:
            raise ValueError(
                f"{self._path} is from a run with other settings: its policy_code now plays its first games "
                f"otherwise, so {checkpoints.EDITED_POLICY}"
            )


def _steps(plan: Plan[R], runner: Runner, totals: Totals) -> Generator[Totals, None, None]:
    runner.check(totals.sample)
    for look in _looks(plan):
        if look < totals.done:
            continue
        with contextlib.closing(runner.steps(totals, look)) as steps:
            for totals in steps:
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
        checkpoints.work_out(settings, path is not None)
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
    steps, progress = functools.partial(_steps, plan, Runner(plan.job, options)), options.get("progress")

    def report(totals: Totals) -> None:
        if progress and totals.partial:
            progress(totals.done, plan.total)

    return supervised(plan.settings, steps, plan.summarise, options.get("checkpoint"), report)
