"""Beast Arena's side of `compare` and `tune`."""

from __future__ import annotations

import functools
import itertools
import math
from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, replace
from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from beastbar.arena.game import encoding
from beastbar.arena.policies.base import Policy, PolicyLike, players_for
from beastbar.arena.policies.policy import LOADER
from beastbar.arena.policies.strategy import Strategy
from beastbar.arena.simulation.games import ArenaResult, Games, chips_of, describe, provenance, sums_of
from beastbar.display.grids import Grid
from beastbar.display.panels import Intervals
from beastbar.model.arena.fights.chart import Chart, as_chart
from beastbar.model.arena.rules import MAX_CHIPS, Rules, as_players, as_rules
from beastbar.runs import matches, tuning
from beastbar.runs.checkpoints import Settings, Totals
from beastbar.runs.chunks import Counts
from beastbar.runs.options import RunOptions, with_options
from beastbar.stats.estimates import Estimate
from beastbar.stats.sequential import anytime_interval
from beastcore.arena import compiled as core
from beastcore.arena.compiled import Player
from beastcore.support.halt import Halt

_MARKS = 1024  # a sequential test's histogram has so many marks of each kind and sign
_UNSEEN = 3  # something that n deals have not shown may still happen in 3 of n


class _InChips(ArenaResult):
    def _intervals(self, title: str, label: str, score: Estimate) -> Intervals:
        return Intervals(title, [label], {"": [score]}, "chips a hand", even=0, percent=False)


@dataclass(frozen=True, kw_only=True, repr=False)
class Comparison(_InChips, matches.Match):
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

    hands: int
    chips_per_hand: Estimate

    def _score(self) -> Estimate:
        return self.chips_per_hand

    def _grids(self) -> dict[str, Grid]:
        columns = dict.fromkeys(("policy", "chips_per_hand", "verdict"), "")
        row = self.policies[0], self.chips_per_hand, self.verdict
        return {"match": Grid(" against ".join(self.policies), columns, [row])}


@dataclass(frozen=True, kw_only=True, repr=False)
class Tuning(_InChips, tuning.Tuned[Strategy]):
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
class Hands:
    """Each of some policies plays every deal from every seat, among a field of its own."""

    contests: tuple[tuple[Policy, tuple[Policy, ...]], ...]
    players: int
    chart: Chart
    rules: Rules
    seed: int
    keeps_spread: bool = False
    grain = 1

    def _compiled(self, policies: Sequence[Policy]) -> tuple[Player, ...]:
        return players_for(policies, self.chart, self.rules, self.players)

    @property
    def uses_python(self) -> bool:
        """Whether any seat is played in Python."""
        one, field = self.contests[0]
        return not self._compiled([one, *field])

    def _won(
        self, one: Policy, field: Sequence[Policy], start: int, stop: int, halt: Halt
    ) -> NDArray[np.int64]:
        """The chips that a policy wins on each deal, over all seats."""
        purses, seats = (self.rules.purse,) * self.players, range(self.players)
        if compiled := self._compiled([one, *field]):
            limits = encoding.limits(self.players, self.chart, self.rules)
            return core.contest(limits, compiled[0], compiled[1:], purses, self.seed, start, stop, halt)
        won = np.zeros(stop - start, np.int64)
        for own, deal in itertools.product(seats, range(start, stop)):
            lineup = [one if seat == own else field[core.seated_in(seat, deal, len(field))] for seat in seats]
            games = Games(tuple(lineup), self.chart, self.rules, False, self.seed, purses)
            won[deal - start] += games.finished(deal, self.players - 1, own).purses[own] - self.rules.purse
        return won

    def play(self, start: int, stop: int, halt: Halt) -> Counts:
        """The sums of each policy's chips, and histograms of the first one's, rounded down and up."""
        won = [self._won(one, field, start, stop, halt) for one, field in self.contests]
        counts = {"chips": np.array(list(map(sums_of, won)))}
        if self.keeps_spread:
            marks = _histogram_marks(self.rules, self.players)
            rounded = marks.searchsorted(won[0], "right") - 1, marks.searchsorted(won[0])
            counts["spread"] = np.array([np.bincount(each, minlength=len(marks)) for each in rounded])
        return counts


@dataclass(frozen=True)
class Contest(matches.Contest[Policy, Comparison]):
    """A score is the chips won in a hand."""

    players: int
    chart: Chart
    rules: Rules
    PREFIX, USUAL_DEALS, WIDEST_PRECISION = "arena ", 100_000, MAX_CHIPS
    loader = LOADER
    origin = staticmethod(provenance)

    @staticmethod
    def checked(players: int, chart: Chart | None, rules: Rules | None) -> Contest:
        deck = as_chart(chart)
        return Contest(as_players(players, len(deck.animals)), deck, as_rules(rules))

    def job(
        self, candidates: Sequence[Policy], opponent: Policy, seed: int, stopping: Settings | None = None
    ) -> Hands:
        keeps_spread = bool(stopping and stopping["sequential"])
        contests = tuple((candidate, (opponent,)) for candidate in candidates)
        return Hands(contests, self.players, self.chart, self.rules, seed, keeps_spread)

    def describe(self, kind: str, pair: tuple[Policy, Policy], seed: int) -> Settings:
        return describe(kind, pair, self.chart, self.rules, seed, players=self.players)

    @staticmethod
    def sums(counts: Counts) -> list[float]:
        return list(map(float, counts["chips"][:, 0]))

    @staticmethod
    def score(settings: Settings, counts: Counts, deals: int) -> Estimate:
        if not deals:
            return Estimate(math.nan, -math.inf, math.inf)
        rules, players = Rules(**settings["rules"]), settings["players"]
        by_deal = chips_of(deals, counts["chips"][0], players * rules.purse, players * players * rules.purse)
        if settings.get("sequential"):
            marks = _histogram_marks(rules, players)
            worst, width = int(marks[0]), int(marks[-1] - marks[0])
            down, up = (anytime_interval(each, (marks - worst) / width) for each in counts["spread"])
            by_deal = replace(by_deal, low=worst + down.low * width, high=worst + up.high * width)
        return Estimate(*(value / players for value in astuple(by_deal)))

    @staticmethod
    def even(settings: Settings) -> float:
        return 0

    @classmethod
    def comparison(cls, settings: Settings, totals: Totals, score: Estimate, **shared: Any) -> Comparison:
        return Comparison(**shared, hands=totals.done * settings["players"], chips_per_hand=score)

    @staticmethod
    def can_be_precise(match: Comparison, precision: float) -> bool:
        return match.deals * precision >= _UNSEEN * _at_risk(match.rules)


@with_options
def compare(
    first: PolicyLike,
    second: PolicyLike = "strong",
    *,
    players: int = 2,
    deals: int | None = None,
    precision: float | None = None,
    sequential: bool = False,
    chart: Chart | None = None,
    rules: Rules | None = None,
    **options: Unpack[RunOptions],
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
    chart, rules : optional
        As in `simulate`.

    Returns
    -------
    Comparison

    Raises
    ------
    ValueError
        If an argument is bad.

    Examples
    --------
    >>> from beastbar import arena
    >>> arena.compare("tight", "random", sequential=True, seed=7).verdict
    'better'
    """
    contest = Contest.checked(players, chart, rules)
    return matches.compare(contest, (first, second), deals, precision, sequential, options)


@with_options
def tune(
    strategy: Strategy | str,
    opponent: PolicyLike = "strong",
    *,
    ranges: Mapping[str, tuple[float, float]],
    players: int = 2,
    deals: int = 2_000_000,
    chart: Chart | None = None,
    rules: Rules | None = None,
    **options: Unpack[RunOptions],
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
    chart, rules : optional
        As in `simulate`.

    Returns
    -------
    Tuning

    Raises
    ------
    ValueError
        If a parameter is unknown, a range is empty, or another argument is bad.

    Examples
    --------
    >>> from beastbar import arena
    >>> picky = arena.Strategy("good = 0; swaps == (odds < good); fights and odds > good; stacks")
    >>> arena.tune(picky, "tight", ranges={"good": (0.0, 1.0)}, deals=100_000, seed=7).params["good"] > 0.3
    True
    """
    contest = Contest.checked(players, chart, rules)
    return tuning.tune(contest, Tuning, (strategy, opponent), ranges, deals, options)
