"""Carries out a search round by round, with progress and checkpoints."""

from collections.abc import Callable, Generator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from beastbar.formulas.searches import Search, Values
from beastbar.runs.checkpoints import Settings, Totals
from beastbar.runs.chunks import Counts
from beastbar.runs.runner import Job, Plan, RunOptions, run

FEWEST_DEALS = 1000


@dataclass(frozen=True)
class Trials:
    """`job` plays some candidates on a seed's deals, and `scores` reads from its counts how each did."""

    search: Search
    job: Callable[[list[Values], int], Job]
    scores: Callable[[Counts], list[float]]
    seed: int
    fresh_deals: int  # for the winner, from the seed itself; each round has a seed of its own


def _as_integers(numbers: list[float]) -> NDArray[np.int64]:
    """A checkpoint holds integers, so these go there as their bits."""
    return np.array(numbers, np.float64).view(np.int64)


def best_so_far(totals: Totals) -> list[float]:
    """The parameters' values, in their order."""
    values: list[float] = totals.counts["best"].view(np.float64).tolist()
    return values


def steps(trials: Trials, totals: Totals, options: RunOptions, budget: int) -> Generator[Totals, None, None]:
    """The totals after each round. Rounds that `totals` has already are only told to the search."""
    spent, report = 0, options.get("progress")

    def play(candidates: list[Values], seed: int, deals: int) -> Counts:
        def progress(done: int, total: int) -> None:
            if report:
                report(min(spent + done * len(candidates), budget), budget)

        plan: Plan[Counts] = Plan({}, trials.job(candidates, seed), deals, _counts)
        return run(plan, {**options, "progress": progress, "checkpoint": None})

    scores, number = None, 0
    try:
        while True:
            candidates, deals = next(trials.search) if scores is None else trials.search.send(scores)
            name, number = f"round {number}", number + 1
            if name not in totals.counts:
                seed = int(np.random.SeedSequence([trials.seed, number]).generate_state(1, np.uint64)[0])
                found = trials.scores(play(candidates, seed, deals))
                kept = {name: _as_integers(found), "best": _as_integers(list(candidates[0].values()))}
                totals = Totals(spent + deals * len(candidates), totals.counts | kept)
                yield totals
            scores, spent = totals.counts[name].view(np.float64).tolist(), spent + deals * len(candidates)
    except StopIteration as stop:
        winner: Values = stop.value
    if totals.partial:
        fresh = play([winner], trials.seed, trials.fresh_deals)
        kept = fresh | {"best": _as_integers(list(winner.values()))}
        totals = Totals(spent + trials.fresh_deals, totals.counts | kept)
    yield replace(totals, partial=False)


def _counts(settings: Settings, totals: Totals) -> Counts:
    return totals.counts
