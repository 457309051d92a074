"""Which values of its parameters make a strategy win most?"""

import functools
import math
from collections.abc import Mapping
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Any

from beastbar.arena.policies.base import PolicyLike
from beastbar.arena.policies.policy import policy
from beastbar.arena.policies.strategy import Strategy
from beastbar.arena.simulation.games import ArenaResult, describe, provenance
from beastbar.arena.simulation.matches import Contest, chips_per_hand
from beastbar.charts.chart import Chart, as_chart
from beastbar.common.checks import Seed
from beastbar.display.grids import Grid
from beastbar.display.panels import Intervals, Panel
from beastbar.formulas.searches import Values
from beastbar.formulas.strategies import as_stored
from beastbar.model.arena.rules import Rules, as_players, as_rules
from beastbar.runs import tuning
from beastbar.runs.checkpoints import Settings, Totals
from beastbar.runs.runner import Progress, RunOptions, seed_for
from beastbar.stats.estimates import Estimate
from beastbar.storage.files import PathLike


@dataclass(frozen=True, kw_only=True, repr=False)
class Tuning(ArenaResult):
    """What `tune` found.

    Attributes
    ----------
    strategy : Strategy
        With the best values found.
    params : dict
        The values of all of its parameters.
    score : Estimate
        Its chips a hand, on deals that the search did not use. It is NaN if the search was cut short.
    deals, fresh_deals : int
        The deals played in all, and those of them behind the score.
    ranges : dict
        The ends of each parameter that was searched.
    policies, strategies, players, rules, chart, seed, version, partial
        As in `Simulation`, for the strategy as it was given and its opponent.
    """

    strategy: Strategy
    params: Mapping[str, int | float]
    score: Estimate
    deals: int
    fresh_deals: int
    ranges: tuning.Ends

    def to_dict(self) -> dict[str, Any]:
        """The result in JSON's own types. The tuned strategy is given as its text."""
        return super().to_dict() | {"strategy": self.strategy.text}

    def _headline(self) -> str:
        return f"{self.policies[0]} tuned on {self.deals:,} deals of {self.players} players, {self.rules}"

    def _panels(self) -> list[Panel]:
        title = f"The tuned strategy against {self.policies[1]}, on fresh deals"
        return [
            Intervals(title, [str(self.strategy)], {"": [self.score]}, "chips a hand", even=0, percent=False)
        ]

    def _grids(self) -> dict[str, Grid]:
        columns, row = {"against": "", "chips_per_hand": ""}, (self.policies[1], self.score)
        return {
            "parameters": tuning.parameter_grid(self.params, self.ranges),
            "score": Grid(f"On {self.fresh_deals:,} fresh deals", columns, [row]),
        }


def summarise(settings: Settings, totals: Totals, given: Strategy | None = None) -> Tuning:
    """Turn a search's counts into its result."""
    given = given or as_stored(Strategy, settings["strategies"][0], settings["policies"][0])
    origin, (tuned, ranges) = provenance(settings, totals), tuning.best_so_far(given, settings, totals)
    fresh, score = 0, Estimate(math.nan, -math.inf, math.inf)
    if "chips" in totals.counts:
        fresh = tuning.fresh_deals(settings)
        score = chips_per_hand(fresh, totals.counts["chips"][0], origin["rules"], origin["players"])
    return Tuning(
        **origin,
        strategy=tuned,
        params=tuned.params,
        score=score,
        deals=totals.done,
        fresh_deals=fresh,
        ranges=ranges,
    )


def tune(
    strategy: Strategy | str,
    opponent: PolicyLike,
    *,
    ranges: Mapping[str, tuple[float, float]],
    players: int = 2,
    deals: int = 2_000_000,
    chart: Chart | None = None,
    rules: Rules | None = None,
    seed: Seed = None,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    checkpoint: PathLike | None = None,
) -> Tuning:
    """Search for the values of a strategy's parameters that win most chips a hand, as `beastbar.tune` does.

    Parameters
    ----------
    strategy : Strategy or str
        A strategy, or a text from which `policy` makes one.
    opponent : str, Policy or callable
        The policy in all other seats.
    ranges : dict
        The lowest and highest value of each parameter to search. It is searched among whole numbers if
        both are integers, and its value in the text is one too.
    players : int
        From 2 to 8.
    deals : int
        The budget of the whole search, from 1,000. A tenth of it is kept for the winner's score.
    chart, rules, seed, threads, executor, progress, checkpoint : optional
        As in `simulate`.

    Returns
    -------
    Tuning

    Raises
    ------
    ValueError
        If a parameter is unknown, a range is empty, or another argument is bad.
    KeyboardInterrupt
        On Ctrl-C. Its ``partial`` attribute has the best values so far, or is None.

    Examples
    --------
    >>> from beastbar import arena
    >>> picky = arena.Strategy("good = 0; swaps == (odds < good); fights and odds > good; stacks")
    >>> arena.tune(picky, "tight", ranges={"good": (0.0, 1.0)}, deals=100_000, seed=7).params["good"] > 0.3
    True
    """
    options = RunOptions(threads=threads, executor=executor, progress=progress, checkpoint=checkpoint)
    given, other = tuning.as_tunable(policy(strategy), Strategy), policy(opponent)
    deck, rules = as_chart(chart), as_rules(rules)
    players = as_players(players, len(deck.animals))

    def job(candidates: list[Values], own_seed: int) -> Contest:
        return Contest(
            tuple(given.with_params(**values) for values in candidates), other, players, deck, rules, own_seed
        )

    settings = describe("arena tune", (given, other), deck, rules, seed_for(seed, options), players=players)
    trials = tuning.Trials(
        job, lambda counts: counts["chips"][:, 0].tolist(), functools.partial(summarise, given=given)
    )
    return tuning.tune(given, ranges, deals, trials, settings, options)
