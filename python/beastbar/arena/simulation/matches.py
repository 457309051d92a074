"""Is A better than B?"""

import functools
from concurrent.futures import Executor
from dataclasses import astuple, dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from beastbar.arena.game import encoding
from beastbar.arena.policies.base import Policy, PolicyLike
from beastbar.arena.policies.policy import policy
from beastbar.arena.simulation.games import ArenaResult, Games, chips_of, describe, provenance, sums_of
from beastbar.charts.chart import Chart, as_chart
from beastbar.common.checks import Seed
from beastbar.display.grids import Grid
from beastbar.display.panels import Intervals, Panel
from beastbar.display.text import counted
from beastbar.model.arena.rules import MAX_CHIPS, Rules, as_players, as_rules
from beastbar.runs import matches
from beastbar.runs.checkpoints import Settings, Totals
from beastbar.runs.chunks import Counts
from beastbar.runs.runner import Plan, Progress, RunOptions, run, seed_for
from beastbar.stats.estimates import Estimate
from beastbar.stats.sequential import anytime_interval
from beastbar.storage.files import PathLike
from beastcore.arena import playouts
from beastcore.support.halt import Halt

_DEALS = 100_000
_MARKS = 1024  # of each kind and sign, in the histogram behind a sequential test
_UNSEEN = 3  # something that n deals have not shown may still happen in 3 of n


@dataclass(frozen=True, kw_only=True, repr=False)
class Comparison(ArenaResult):
    """What `compare` found, from the side of its first policy.

    Attributes
    ----------
    deals, hands : int
        The numbers played. Each deal is played once from each seat.
    method : {"fixed", "precision", "sequential"}
        How the number of deals was decided.
    chips_per_hand : Estimate
        The first policy's mean gain.
    verdict : {"better", "worse", "undecided"}
        Whether the interval lies above 0, below it, or around it.
    policies, strategies, players, rules, chart, seed, version, partial
        As in `Simulation`.
    """

    deals: int
    hands: int
    method: str
    chips_per_hand: Estimate
    verdict: str

    def _headline(self) -> str:
        how = ", sequential test" if self.method == "sequential" else ""
        played = f"{counted(self.deals, 'deal')} from each of {self.players} seats{how}"
        return f"{played}, {self.rules}, chart {self.chart}"

    def _panels(self) -> list[Panel]:
        title, chips = " against ".join(self.policies), {"": [self.chips_per_hand]}
        return [Intervals(title, self.policies[:1], chips, "chips a hand", even=0, percent=False)]

    def _grids(self) -> dict[str, Grid]:
        columns = dict.fromkeys(("policy", "chips_per_hand", "verdict"), "")
        row = self.policies[0], self.chips_per_hand, self.verdict
        return {"match": Grid(" against ".join(self.policies), columns, [row])}


def _at_risk(rules: Rules) -> int:
    """The most that a seat can lose in a hand."""
    if rules.max_stake and rules.max_rounds:
        return min(rules.purse, rules.ante + (rules.max_rounds + 2) * rules.max_stake)
    return rules.purse


@functools.lru_cache(maxsize=16)
def _histogram_marks(rules: Rules, players: int) -> NDArray[np.int64]:
    """What a deal can win over all seats: every small amount, and large ones ever further apart."""
    worst = players * _at_risk(rules)
    best = worst * (players - 1)
    sizes = np.concatenate([np.arange(_MARKS), np.geomspace(_MARKS, _MARKS + best, _MARKS)]).astype(np.int64)
    return np.unique(np.concatenate([-sizes, sizes]).clip(-worst, best))


@dataclass(frozen=True)
class Contest:
    """Each of some candidates plays every deal from every seat, among the opponent."""

    candidates: tuple[Policy, ...]
    opponent: Policy
    players: int
    chart: Chart
    rules: Rules
    seed: int
    keeps_spread: bool = False
    grain = 1

    def _with_one_in(self, own: int, candidate: Policy) -> Games:
        lineup = tuple(candidate if seat == own else self.opponent for seat in range(self.players))
        return Games(lineup, self.chart, self.rules, False, self.seed, (self.rules.purse,) * self.players)

    @property
    def uses_python(self) -> bool:
        """Whether any seat is played in Python."""
        return self._with_one_in(0, self.candidates[0]).uses_python

    def _won(self, candidate: Policy, start: int, stop: int, halt: Halt) -> NDArray[np.int64]:
        """By deal, over all seats."""
        if compiled := self._with_one_in(0, candidate).compiled():
            limits = encoding.limits(self.players, self.chart, self.rules)
            return playouts.contest(
                limits, compiled[0], compiled[1], self.rules.purse, self.seed, start, stop, halt
            )
        won = np.zeros(stop - start, np.int64)
        for own in range(self.players):
            games = self._with_one_in(own, candidate)
            won += [
                games.finished(deal, self.players - 1, own).purses[own] - self.rules.purse
                for deal in range(start, stop)
            ]
        return won

    def play(self, start: int, stop: int, halt: Halt) -> Counts:
        """The sums of each candidate's chips, and histograms of the first one's, rounded down and up."""
        won = [self._won(candidate, start, stop, halt) for candidate in self.candidates]
        counts = {"chips": np.array(list(map(sums_of, won)))}
        if self.keeps_spread:
            marks = _histogram_marks(self.rules, self.players)
            rounded = marks.searchsorted(won[0], "right") - 1, marks.searchsorted(won[0])
            counts["spread"] = np.array([np.bincount(each, minlength=len(marks)) for each in rounded])
        return counts


def chips_per_hand(deals: int, sums: NDArray[Any], rules: Rules, players: int) -> Estimate:
    """From the sums of a `Contest`, in which a deal is one observation."""
    purses = players * rules.purse
    return Estimate(*(value / players for value in astuple(chips_of(deals, sums, purses, players * purses))))


def summarise(settings: Settings, totals: Totals) -> Comparison:
    """Turn a run's counts into a mean gain, with an interval that allows for a sequential test."""
    origin, players = provenance(settings, totals), settings["players"]
    chips = chips_per_hand(totals.done, totals.counts["chips"][0], origin["rules"], players)
    if settings["sequential"]:
        marks = _histogram_marks(origin["rules"], players)
        worst, width = int(marks[0]), int(marks[-1] - marks[0])
        down, up = (anytime_interval(counts, (marks - worst) / width) for counts in totals.counts["spread"])
        low, high = ((worst + end * width) / players for end in (down.low, up.high))
        chips = replace(chips, low=low, high=high)
    return Comparison(
        **origin,
        deals=totals.done,
        hands=totals.done * players,
        method=matches.method_of(settings),
        chips_per_hand=chips,
        verdict=matches.verdict_on(chips, 0),
    )


def _is_settled(settings: Settings, totals: Totals) -> bool:
    match = summarise(settings, totals)
    could_hide_a_big_pot = totals.done * (settings["precision"] or 0) < _UNSEEN * _at_risk(match.rules)
    rule = settings | {"precision": None} if could_hide_a_big_pot else settings
    return matches.is_settled(rule, match.chips_per_hand, match.verdict)


def compare(
    first: PolicyLike,
    second: PolicyLike,
    *,
    players: int = 2,
    deals: int | None = None,
    precision: float | None = None,
    sequential: bool = False,
    chart: Chart | None = None,
    rules: Rules | None = None,
    seed: Seed = None,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    checkpoint: PathLike | None = None,
) -> Comparison:
    """Find out whether one policy wins chips from another, in single hands with full purses.

    One of the first policy sits among the second, in every seat of each deal.

    Parameters
    ----------
    first, second : str, Policy or callable
        In any form that `policy` takes.
    players : int
        From 2 to 8.
    deals : int, optional
        How many to play; by default 100,000. With `precision` or `sequential` it is the most that may be
        played: by default no practical limit with `precision`, and a million with `sequential` alone.
    precision : float, optional
        Stop once both ends of the interval are within so many chips a hand of the mean, and enough deals
        have been played that no rare, large pot could change that.
    sequential : bool
        Stop once one policy is known to be better.
    chart, rules, seed, threads, executor, progress, checkpoint : optional
        As in `simulate`.

    Returns
    -------
    Comparison

    Raises
    ------
    ValueError
        If an argument is bad, or the checkpoint is from other settings or another version.
    KeyboardInterrupt
        On Ctrl-C. Its ``partial`` attribute is the result so far, or None if there is none yet.

    Examples
    --------
    >>> from beastbar import arena
    >>> arena.compare("tight", "random", sequential=True, seed=7).verdict
    'better'
    """
    options = RunOptions(threads=threads, executor=executor, progress=progress, checkpoint=checkpoint)
    pair, chart, rules = (policy(first), policy(second)), as_chart(chart), as_rules(rules)
    players, seed = as_players(players, len(chart.animals)), seed_for(seed, options)
    rule = matches.stopping_rule(deals, precision, sequential, _DEALS, MAX_CHIPS)
    job = Contest(pair[:1], pair[1], players, chart, rules, seed, sequential)
    settings = describe("arena compare", pair, chart, rules, seed, players=players, **rule)
    return run(
        Plan(settings, job, rule["deals"], summarise, _is_settled if precision or sequential else None),
        options,
    )
