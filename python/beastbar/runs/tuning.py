"""The tuner of both games: it carries out a search round by round, with progress and checkpoints."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Callable, Generator, Mapping
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from beastbar.common import checks
from beastbar.common.errors import quote
from beastbar.display.grids import Grid
from beastbar.display.panels import Panel
from beastbar.formulas.searches import Search, Values, as_ranges, search
from beastbar.formulas.strategies import WrittenStrategy, as_stored
from beastbar.runs.checkpoints import Settings, Totals
from beastbar.runs.matches import Contest, Contested
from beastbar.runs.options import RunOptions
from beastbar.runs.runner import Job, Runner, seed_for, supervised
from beastbar.stats.estimates import Estimate

S = TypeVar("S", bound=WrittenStrategy[Any, Any])

_FEWEST_DEALS = 1000
_FRESH_SHARE = 10  # one in so many of the deals is kept for the winner's score
_AMONG = {int: "whole numbers", float: "all numbers"}


@dataclass(frozen=True, kw_only=True, repr=False)
class Tuned(Contested, Generic[S]):
    """What the results of both games' `tune` share."""

    strategy: S
    params: Mapping[str, int | float]
    score: Estimate
    fresh_deals: int
    ranges: Mapping[str, tuple[float, float]]

    def to_dict(self) -> dict[str, Any]:
        """The result in JSON's own types. The tuned strategy is given as its text."""
        return super().to_dict() | {"strategy": self.strategy.text}

    def _headline(self) -> str:
        return f"{self.policies[0]} tuned on {self._deals_played()}, {self._conditions()}"

    def _panels(self) -> list[Panel]:
        title = f"The tuned strategy against {self.policies[1]}, on fresh deals"
        return [self._intervals(title, str(self.strategy), self.score)]

    def _grids(self) -> dict[str, Grid]:
        scale = self._intervals("", "", self.score)
        rows = [
            (name, *map(repr, (self.params[name], low, high)), _AMONG[type(low)])
            for name, (low, high) in self.ranges.items()
        ]
        title = f"On {self.fresh_deals:,} fresh deals"
        return {
            "parameters": Grid(
                "The best values found",
                dict.fromkeys(("parameter", "value", "from", "to", "among"), ""),
                rows,
            ),
            "score": Grid(
                f"{title}; an even score is {scale.even:.1%}" if scale.percent else title,
                {"against": ""} | ({"score": "%"} if scale.percent else {"chips_per_hand": ""}),
                [(self.policies[1], self.score)],
            ),
        }


T = TypeVar("T", bound=Tuned[Any])


def _as_integers(numbers: ArrayLike) -> NDArray[np.int64]:
    """A checkpoint holds integers, so these go there as their bits."""
    return np.array(numbers, np.float64).view(np.int64)


def _fresh_deals(settings: Settings) -> int:
    return int(settings["deals"]) // _FRESH_SHARE


def summarise(
    contest: type[Contest[Any, Any]],
    result: type[T],
    settings: Settings,
    totals: Totals,
    given: WrittenStrategy[Any, Any] | None = None,
) -> T:
    given = given or as_stored(contest.loader.strategy, settings["strategies"][0], settings["policies"][0])
    ranges = {name: (low, high) for name, (low, high) in settings["ranges"].items()}
    best = zip(ranges, totals.counts["best"].view(np.float64).tolist(), strict=True)
    tuned = given.with_params(**{name: type(ranges[name][0])(value) for name, value in best})
    fresh = 0 if totals.partial else _fresh_deals(settings)
    return result(
        **contest.origin(settings, totals),
        strategy=tuned,
        params=tuned.params,
        score=contest.score(settings, totals.counts, fresh),
        deals=totals.done,
        fresh_deals=fresh,
        ranges=ranges,
    )


def _steps(
    contest: Contest[Any, Any],
    job_for: Callable[[list[Values], int], Job],
    rounds: Search,
    settings: Settings,
    options: RunOptions,
    totals: Totals,
) -> Generator[Totals, None, None]:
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
            candidates, deals = next(rounds) if scores is None else rounds.send(scores)
            seed = int(np.random.SeedSequence([settings["seed"], number + 1]).generate_state(1, np.uint64)[0])
            job = job_for(candidates, seed)
            if number == 0:
                Runner(job, options).check(totals.sample)
            # Scores count only for the candidates that they were found for.
            tried = _as_integers([list(values.values()) for values in candidates])
            if not np.array_equal(totals.counts.get(f"candidates {number}", ()), tried):
                played = play(job, deals, len(candidates))
                found = _as_integers(contest.sums(played.counts))
                kept = {f"candidates {number}": tried, f"round {number}": found, "best": tried[0]}
                totals = Totals(spent + deals * len(candidates), totals.counts | kept, sample=played.sample)
                yield totals
            scores = totals.counts[f"round {number}"].view(np.float64).tolist()
            spent, number = spent + deals * len(candidates), number + 1
    except StopIteration as stop:
        winner: Values = stop.value
    job = job_for([winner], settings["seed"])
    if number == 0:
        Runner(job, options).check(totals.sample)
    if totals.partial:
        fresh = play(job, _fresh_deals(settings), 1)
        kept = fresh.counts | {"best": _as_integers(list(winner.values()))}
        totals = Totals(spent + _fresh_deals(settings), totals.counts | kept, sample=fresh.sample)
    yield replace(totals, partial=False)


def tune(
    contest: Contest[Any, Any],
    result: type[T],
    specs: tuple[object, object],
    ranges: object,
    deals: int,
    options: RunOptions,
) -> T:
    given, opponent = map(contest.loader.load, specs)
    if not isinstance(given, WrittenStrategy):
        raise ValueError(f"only a Strategy has parameters to tune, and {quote(str(given))} is none")
    space, seed = as_ranges(ranges, given.params), seed_for(options)
    budget = checks.whole_number("deals", checks.count("deals", deals), _FEWEST_DEALS, checks.MAX_COUNT)

    def job_for(candidates: list[Values], own_seed: int) -> Job:
        return contest.job([given.with_params(**values) for values in candidates], opponent, own_seed)

    settings = contest.describe(f"{contest.PREFIX}tune", (given, opponent), seed) | {
        "deals": budget,
        "ranges": {name: [each.low, each.high] for name, each in space.items()},
        "whole_numbers": [name for name, each in space.items() if each.is_whole],  # 1 equals 1.0
    }
    rounds = search(space, given.params, budget - _fresh_deals(settings), seed)
    return supervised(
        settings,
        functools.partial(_steps, contest, job_for, rounds, settings, options),
        functools.partial(summarise, type(contest), result, given=given),
        options.get("checkpoint"),
    )
