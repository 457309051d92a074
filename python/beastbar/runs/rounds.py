"""Carries out a search for the best of some candidates round by round, with progress and checkpoints."""

import contextlib
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from beastbar.runs.checkpoints import Settings, Totals
from beastbar.runs.chunks import Counts
from beastbar.runs.options import RunOptions
from beastbar.runs.runner import Job, Runner

C = TypeVar("C")  # a candidate

_FRESH_SHARE = 10  # One in so many of the deals is kept for the winner's score.


def _as_integers(numbers: ArrayLike) -> NDArray[np.int64]:
    """A checkpoint holds integers, so these go there as their bits."""
    return np.array(numbers, np.float64).view(np.int64)


def fresh_deals(settings: Settings) -> int:
    return int(settings["deals"]) // _FRESH_SHARE


def best_in(totals: Totals) -> list[float]:
    """The numbers of the winner, or of the first candidate of the latest round."""
    numbers: list[float] = totals.counts["best"].view(np.float64).tolist()
    return numbers


@dataclass(frozen=True)
class Rounds(Generic[C]):
    """The search yields each round's candidates and deals, is sent their sums, and returns the winner.

    `finalists` gives those who share the fresh deals, the winner first.
    """

    search: Generator[tuple[list[C], int], list[float], C]
    job_for: Callable[[list[C], int], Job]
    sums: Callable[[Counts], list[float]]
    as_numbers: Callable[[C], Sequence[float]]
    finalists: Callable[[C], list[C]] = lambda winner: [winner]

    def steps(self, settings: Settings, options: RunOptions, totals: Totals) -> Generator[Totals, None, None]:
        """The totals after each round. Rounds that `totals` has already are only told to the search.

        Each round has a seed of its own, and the winner's fresh deals are those of the run's seed itself.
        """
        spent, budget, report = 0, settings["deals"], options.get("progress")

        def play(job: Job, deals: int, candidates: int) -> Totals:
            """The first round is the checkpoint's sample."""
            with contextlib.closing(Runner(job, options).steps(Totals(0, {}), deals)) as steps:
                for played in steps:
                    if report:
                        report(min(spent + played.done * candidates, budget), budget)
            return replace(played, sample=totals.sample) if spent else played

        scores, number = None, 0
        try:
            while True:
                candidates, deals = next(self.search) if scores is None else self.search.send(scores)
                seeds = np.random.SeedSequence([settings["seed"], number + 1])
                job = self.job_for(candidates, int(seeds.generate_state(1, np.uint64)[0]))
                if number == 0:
                    Runner(job, options).check(totals.sample)
                # Scores count only for the candidates that they were found for.
                tried = _as_integers(list(map(self.as_numbers, candidates)))
                if not np.array_equal(totals.counts.get(f"candidates {number}", ()), tried):
                    played = play(job, deals, len(candidates))
                    found = _as_integers(self.sums(played.counts))
                    kept = {f"candidates {number}": tried, f"round {number}": found, "best": tried[0]}
                    totals = Totals(
                        spent + deals * len(candidates), totals.counts | kept, sample=played.sample
                    )
                    yield totals
                scores = totals.counts[f"round {number}"].view(np.float64).tolist()
                spent, number = spent + deals * len(candidates), number + 1
        except StopIteration as stop:
            winner: C = stop.value
        finalists = self.finalists(winner)
        job, deals = self.job_for(finalists, settings["seed"]), fresh_deals(settings) // len(finalists)
        if number == 0:
            Runner(job, options).check(totals.sample)
        if totals.partial:
            fresh = play(job, deals, len(finalists))
            kept = fresh.counts | {"best": _as_integers(self.as_numbers(winner))}
            totals = Totals(spent + deals * len(finalists), totals.counts | kept, sample=fresh.sample)
        yield replace(totals, partial=False)
