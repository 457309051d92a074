"""Which values of its parameters make a strategy strongest?"""

import functools
from collections.abc import Mapping
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Any

from beastbar.bar.analysis.comparisons import in_every_seat
from beastbar.bar.analysis.moments import Moments
from beastbar.bar.policies.base import PolicyLike
from beastbar.bar.policies.policy import policy
from beastbar.bar.policies.strategy import Strategy
from beastbar.bar.simulation.deals import Deals, describe
from beastbar.bar.simulation.simulate import BarResult, provenance
from beastbar.common.checks import Seed
from beastbar.display.grids import Grid
from beastbar.display.panels import Intervals, Panel
from beastbar.formulas.searches import Values
from beastbar.formulas.strategies import as_stored
from beastbar.model.bar.cards import as_players
from beastbar.model.bar.rules import Rules, as_rules
from beastbar.runs import tuning
from beastbar.runs.checkpoints import Settings, Totals
from beastbar.runs.runner import Progress, RunOptions, seed_for
from beastbar.stats.estimates import Estimate, bounded_mean
from beastbar.storage.files import PathLike
from beastcore.bar.tallies.shares import Shares


@dataclass(frozen=True, kw_only=True, repr=False)
class Tuning(BarResult):
    """What `tune` found.

    Attributes
    ----------
    strategy : Strategy
        With the best values found.
    params : dict
        The values of all of its parameters.
    score : Estimate
        Its share of the wins, on deals that the search did not use. It is NaN if the search was cut short.
    deals, fresh_deals : int
        The deals played in all, and those of them behind the score.
    ranges : dict
        The ends of each parameter that was searched.
    policies : tuple of str
        The names of the strategy as it was given, and of its opponent.
    strategies : tuple of str or None
        For each policy that is a `Strategy`, its text.
    notes, players, rules, seed, version, partial
        As in `Simulation`.
    """

    strategy: Strategy
    params: Mapping[str, int | float]
    score: Estimate
    deals: int
    fresh_deals: int
    ranges: Mapping[str, tuple[int | float, int | float]]

    def to_dict(self) -> dict[str, Any]:
        """The result in JSON's own types. The tuned strategy is given as its text."""
        return super().to_dict() | {"strategy": self.strategy.text}

    def _headline(self) -> str:
        return f"{self.policies[0]} tuned on {self.deals:,} deals of {self.players} players, {self.rules}"

    def _panels(self) -> list[Panel]:
        title = f"The tuned strategy against {self.policies[1]}, on fresh deals"
        return [Intervals(title, [str(self.strategy)], {"": [self.score]}, "score", even=1 / self.players)]

    def _grids(self) -> dict[str, Grid]:
        title = f"On {self.fresh_deals:,} fresh deals; an even score is {1 / self.players:.1%}"
        return {
            "parameters": tuning.parameter_grid(self.params, self.ranges),
            "score": Grid(title, {"against": "", "score": "%"}, [(self.policies[1], self.score)]),
        }


def summarise(settings: Settings, totals: Totals, given: Strategy | None = None) -> Tuning:
    """Turn a search's counts into its result."""
    given = given or as_stored(Strategy, settings["strategies"][0], settings["policies"][0])
    tuned, ranges = tuning.best_so_far(given, settings, totals)
    fresh = (
        None if "sums" not in totals.counts else Moments.of(totals.counts, games_a_column=settings["players"])
    )
    return Tuning(
        **provenance(settings, totals),
        strategy=tuned,
        params=tuned.params,
        score=fresh.share(0) if fresh else bounded_mean(0, 0, 0),
        deals=totals.done,
        fresh_deals=fresh.deals if fresh else 0,
        ranges=ranges,
    )


def tune(
    strategy: Strategy | str,
    opponent: PolicyLike,
    *,
    ranges: Mapping[str, tuple[float, float]],
    players: int = 2,
    deals: int = 2_000_000,
    seed: Seed = None,
    rules: Rules | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    checkpoint: PathLike | None = None,
) -> Tuning:
    """Search for the values of a strategy's parameters with which it does best against an opponent.

    Candidates meet the same deals, from every seat. Up to 64 combinations of whole numbers are all tried, and
    anything larger is searched with CMA-ES, starting from the strategy's own values.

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
        From 2 to 4.
    deals : int
        The budget of the whole search, from 1,000. A tenth of it is kept for the winner's score.
    seed : int or numpy.random.Generator, optional
        Fixes the result. By default the checkpoint's seed is taken, or one is picked; the result has it.
    rules : Rules, optional
        By default ``Rules()``.
    threads : int, optional
        By default every core. Python policies always run on one thread. With an executor, this is the
        number of its workers to keep busy.
    executor : concurrent.futures.Executor, optional
        Plays the games in place of local threads: a process pool, say, or Dask's executor.
    progress : callable, optional
        Called now and then with ``(done, total)``.
    checkpoint : str or path, optional
        A file that is kept up to date during the run. If it exists, the run goes on from it.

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
    >>> import beastbar as bb
    >>> counter = bb.Strategy("front = -1; after(lead + front * side(1))")
    >>> tuned = bb.tune(counter, "random", ranges={"front": (-1.0, 1.0)}, deals=20_000, seed=7)
    >>> tuned.params["front"] > 0, tuned.score.low > 0.7
    (True, True)
    """
    options = RunOptions(threads=threads, executor=executor, progress=progress, checkpoint=checkpoint)
    given, other, players, rules = policy(strategy), policy(opponent), as_players(players), as_rules(rules)
    given, seed = tuning.as_tunable(given, Strategy), seed_for(seed, options)

    def job(candidates: list[Values], own_seed: int) -> Deals:
        sittings = [
            sitting
            for values in candidates
            for sitting in in_every_seat(given.with_params(**values), other, players, rules)
        ]
        columns = [
            [(players * column + seat, seat) for seat in range(players)] for column in range(len(candidates))
        ]
        return Deals(tuple(sittings), own_seed, 0, (functools.partial(Shares, columns),))

    settings = describe("tune", job([{}], seed), (given, other))
    trials = tuning.Trials(
        job, lambda counts: counts["sums"][0].tolist(), functools.partial(summarise, given=given)
    )
    return tuning.tune(given, ranges, deals, trials, settings, options)
