"""The tuner of both games, which searches for the best values of a strategy's parameters."""

from __future__ import annotations

import functools
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from beastbar.common import checks
from beastbar.common.errors import quote
from beastbar.display.grids import Grid
from beastbar.display.panels import Panel
from beastbar.formulas.searches import Values, as_ranges, search
from beastbar.formulas.strategies import WrittenStrategy, as_stored
from beastbar.runs.checkpoints import Settings, Totals
from beastbar.runs.matches import Contest, Contested
from beastbar.runs.options import RunOptions
from beastbar.runs.rounds import Rounds, best_in, fresh_deals
from beastbar.runs.runner import Job, seed_for, supervised
from beastbar.stats.estimates import Estimate

S = TypeVar("S", bound=WrittenStrategy[Any, Any])

_FEWEST_DEALS = 1000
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


def summarise(
    contest: type[Contest[Any, Any]],
    result: type[T],
    settings: Settings,
    totals: Totals,
    given: WrittenStrategy[Any, Any] | None = None,
) -> T:
    given = given or as_stored(contest.loader.strategy, settings["strategies"][0], settings["policies"][0])
    ranges = {name: (low, high) for name, (low, high) in settings["ranges"].items()}
    best = zip(ranges, best_in(totals), strict=True)
    tuned = given.with_params(**{name: type(ranges[name][0])(value) for name, value in best})
    fresh = 0 if totals.partial else fresh_deals(settings)
    return result(
        **contest.origin(settings, totals),
        strategy=tuned,
        params=tuned.params,
        score=contest.score(settings, totals.counts, fresh),
        deals=totals.done,
        fresh_deals=fresh,
        ranges=ranges,
    )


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
    searching = search(space, given.params, budget - fresh_deals(settings), seed)
    rounds = Rounds(searching, job_for, contest.sums, lambda values: list(values.values()))
    return supervised(
        settings,
        functools.partial(rounds.steps, settings, options),
        functools.partial(summarise, type(contest), result, given=given),
        options.get("checkpoint"),
    )
