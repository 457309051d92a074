"""Carries out a search round by round, with progress and checkpoints."""

import contextlib
from collections.abc import Callable, Generator, Mapping
from dataclasses import dataclass, replace
from typing import Generic, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from beastbar.common import checks
from beastbar.common.errors import quote
from beastbar.display.grids import Grid
from beastbar.formulas.searches import Search, Values, as_ranges, search
from beastbar.formulas.strategies import WrittenStrategy
from beastbar.runs.checkpoints import Settings, Totals
from beastbar.runs.chunks import Counts
from beastbar.runs.runner import Job, Plan, RunOptions, check_sample, steps_of, supervised, workers_for

R = TypeVar("R")
S = TypeVar("S", bound=WrittenStrategy)
Ends: TypeAlias = Mapping[str, tuple[int | float, int | float]]

_FEWEST_DEALS = 1000
_FRESH_SHARE = 10  # one in so many of the deals is kept for the winner's score
_AMONG = {int: "whole numbers", float: "all numbers"}


@dataclass(frozen=True)
class Trials(Generic[R]):
    """`job` plays some candidates on a seed's deals, and `scores` reads from its counts how each did."""

    job: Callable[[list[Values], int], Job]
    scores: Callable[[Counts], list[float]]
    summarise: Callable[[Settings, Totals], R]


def as_tunable(policy: object, kind: type[S]) -> S:
    if not isinstance(policy, kind):
        raise ValueError(f"only a Strategy has parameters to tune, and {quote(str(policy))} is none")
    return policy


def parameter_grid(params: Mapping[str, int | float], ranges: Ends) -> Grid:
    rows = [
        (name, *map(repr, (params[name], low, high)), _AMONG[type(low)])
        for name, (low, high) in ranges.items()
    ]
    return Grid(
        "The best values found", dict.fromkeys(("parameter", "value", "from", "to", "among"), ""), rows
    )


def _as_integers(numbers: ArrayLike) -> NDArray[np.int64]:
    """A checkpoint holds integers, so these go there as their bits."""
    return np.array(numbers, np.float64).view(np.int64)


def fresh_deals(settings: Settings) -> int:
    return int(settings["deals"]) // _FRESH_SHARE


def best_so_far(given: S, settings: Settings, totals: Totals) -> tuple[S, Ends]:
    """The strategy with the best values, and the ranges that were searched."""
    ranges = {name: (low, high) for name, (low, high) in settings["ranges"].items()}
    best = zip(ranges, totals.counts["best"].view(np.float64).tolist(), strict=True)
    return given.with_params(**{name: type(ranges[name][0])(value) for name, value in best}), ranges


def _steps(
    trials: Trials[R], rounds: Search, settings: Settings, totals: Totals, options: RunOptions
) -> Generator[Totals, None, None]:
    """The totals after each round. Rounds that `totals` has already are only told to the search.

    Each round has a seed of its own, and the winner's fresh deals are those of the run's seed itself.
    """
    spent, budget, report = 0, settings["deals"], options.get("progress")

    def play(job: Job, deals: int, candidates: int) -> Totals:
        takes_sample = job.uses_python and options.get("checkpoint") is not None and not totals.done
        plan: Plan[None] = Plan({}, job, deals, lambda settings, totals: None)
        with contextlib.closing(
            steps_of(plan, Totals(0, {}), workers_for(job, options), takes_sample)
        ) as steps:
            for played in steps:
                if report and played.partial:
                    report(min(spent + played.done * candidates, budget), budget)
        return played if takes_sample else replace(played, sample=totals.sample)

    scores, number = None, 0
    try:
        while True:
            candidates, deals = next(rounds) if scores is None else rounds.send(scores)
            seed = int(np.random.SeedSequence([settings["seed"], number + 1]).generate_state(1, np.uint64)[0])
            job = trials.job(candidates, seed)
            if number == 0 and totals.sample.games:
                check_sample(job, totals.sample, options)
            # Scores count only for the candidates that they were found for.
            tried = _as_integers([list(values.values()) for values in candidates])
            if not np.array_equal(totals.counts.get(f"candidates {number}", ()), tried):
                played = play(job, deals, len(candidates))
                found = _as_integers(trials.scores(played.counts))
                kept = {f"candidates {number}": tried, f"round {number}": found, "best": tried[0]}
                totals = Totals(spent + deals * len(candidates), totals.counts | kept, sample=played.sample)
                yield totals
            scores = totals.counts[f"round {number}"].view(np.float64).tolist()
            spent, number = spent + deals * len(candidates), number + 1
    except StopIteration as stop:
        winner: Values = stop.value
    if totals.partial:
        fresh = play(trials.job([winner], settings["seed"]), fresh_deals(settings), 1)
        kept = fresh.counts | {"best": _as_integers(list(winner.values()))}
        totals = Totals(spent + fresh_deals(settings), totals.counts | kept, sample=fresh.sample)
    yield replace(totals, partial=False)


def tune(
    given: WrittenStrategy,
    ranges: object,
    deals: int,
    trials: Trials[R],
    settings: Settings,
    options: RunOptions,
) -> R:
    """`settings` describe the games, and gain those of the search."""
    space = as_ranges(ranges, given.params)
    budget = checks.whole_number("deals", checks.count("deals", deals), _FEWEST_DEALS, checks.MAX_COUNT)
    workers_for(trials.job([{}], settings["seed"]), options)  # checks them, even if nothing is left to play
    settings = settings | {
        "deals": budget,
        "ranges": {name: [each.low, each.high] for name, each in space.items()},
        "whole_numbers": [name for name, each in space.items() if each.is_whole],  # 1 equals 1.0
    }
    rounds = search(space, given.params, budget - fresh_deals(settings), settings["seed"])
    return supervised(
        settings,
        lambda totals: _steps(trials, rounds, settings, totals, options),
        trials.summarise,
        options.get("checkpoint"),
    )
