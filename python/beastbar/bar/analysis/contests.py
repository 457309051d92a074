"""Beasty Bar's side of `compare` and `tune`."""

from __future__ import annotations

import functools
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Unpack

from beastbar.bar.analysis.moments import Moments
from beastbar.bar.policies.base import Policy, PolicyLike
from beastbar.bar.policies.policy import LOADER
from beastbar.bar.policies.strategy import Strategy
from beastbar.bar.simulation.deals import Deals, Variant, describe
from beastbar.bar.simulation.simulate import BarResult, provenance
from beastbar.display.grids import Grid
from beastbar.display.panels import Intervals
from beastbar.model.bar.cards import as_players
from beastbar.model.bar.rules import Rules, as_rules
from beastbar.runs import matches, tuning
from beastbar.runs.checkpoints import Settings, Totals
from beastbar.runs.chunks import Counts
from beastbar.runs.options import RunOptions, with_options
from beastbar.stats.estimates import Estimate, bounded_mean, share_of
from beastbar.stats.sequential import anytime_interval
from beastcore.bar.rules.compiled import TWELFTHS_OF_A_WIN
from beastcore.bar.tallies.compiled import Differences, Shares

ELO_PER_LOG_ODDS = 400 / math.log(10)


class _InShares(BarResult):
    def _intervals(self, title: str, label: str, score: Estimate) -> Intervals:
        return Intervals(title, [label], {"": [score]}, "score", even=1 / self.players)


@dataclass(frozen=True, kw_only=True, repr=False)
class Comparison(_InShares, matches.Match):
    """What `compare` found, from the side of its first policy.

    Attributes
    ----------
    deals, games : int
        The numbers played. Each deal is played once from each seat.
    method : {"fixed", "precision", "sequential"}
        How the number of deals was decided.
    score : Estimate
        The first policy's share of the wins. An even score is ``1 / players``.
    elo : Estimate
        The same, as a lead in Elo points.
    verdict : {"better", "worse", "undecided"}
        Whether the interval lies above an even score, below it, or around it.
    differs : Estimate or None
        The share of deals that were not played the same from every seat. At 0 the two policies made the same
        moves throughout. It is None in a checkpoint from before version 0.3.
    policies, strategies, networks, notes, players, rules, seed, version, partial
        How the result was made, as in `Simulation`.
    """

    games: int
    score: Estimate
    elo: Estimate
    differs: Estimate | None = None

    def _score(self) -> Estimate:
        return self.score

    def _heading(self) -> str:
        if self.differs is None or self.differs.mean:
            return super()._heading()
        return f"{super()._heading()} The two policies made the same moves on every deal."

    def _grids(self) -> dict[str, Grid]:
        first, second = self.policies
        title = f"{first} against {second}; an even score is {1 / self.players:.1%}"
        columns = {"policy": "", "its_score": "%", "its_Elo_lead": "", "verdict": ""}
        row: tuple[object, ...] = (first, self.score, self.elo, self.verdict)
        if self.differs is not None:
            columns, row = columns | {"deals_that_differ": "%"}, (*row, self.differs)
        return {"match": Grid(title, columns, [row])}


@dataclass(frozen=True, kw_only=True, repr=False)
class Tuning(_InShares, tuning.Tuned[Strategy]):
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
    policies, strategies, networks, notes, players, rules, seed, version, partial
        As in `Simulation`, for the strategy as it was given and its opponent.
    """

    strategy: Strategy


def _elo(score: float, players: int) -> float:
    if score in (0, 1):
        return math.copysign(math.inf, score - 0.5)
    return ELO_PER_LOG_ODDS * math.log((players - 1) * score / (1 - score))


def _differs(totals: Totals) -> Estimate | None:
    if "differing" not in totals.counts:
        return None
    differing = int(totals.counts["differing"][0])
    return share_of([(1, differing), (0, totals.done - differing)])


def in_every_seat(one: Policy, others: Policy, players: int, rules: Rules, stream: int = 0) -> list[Variant]:
    """Variant k has `one` in seat k. All draw the same random numbers, so like play gives like games."""
    return [
        Variant(tuple(one if seat == own else others for seat in range(players)), rules, stream)
        for own in range(players)
    ]


@dataclass(frozen=True)
class Contest(matches.Contest[Policy, Comparison]):
    """A score is a share of the wins."""

    players: int
    rules: Rules
    PREFIX, USUAL_DEALS, WIDEST_PRECISION = "", 10_000, 0.5
    loader = LOADER
    origin = staticmethod(provenance)

    def job(
        self, candidates: Sequence[Policy], opponent: Policy, seed: int, stopping: Settings | None = None
    ) -> Deals:
        seats = range(self.players)
        variants = [
            each for one in candidates for each in in_every_seat(one, opponent, self.players, self.rules)
        ]
        columns = [
            [(self.players * column + seat, seat) for seat in seats] for column in range(len(candidates))
        ]
        shares, differences = functools.partial(Shares, columns), functools.partial(Differences, self.players)
        return Deals(tuple(variants), seed, 0, (shares, differences) if stopping else (shares,))

    def describe(self, kind: str, pair: tuple[Policy, Policy], seed: int) -> Settings:
        return describe(kind, self.job(pair[:1], pair[1], seed), pair)

    @staticmethod
    def sums(counts: Counts) -> list[float]:
        return list(map(float, counts["sums"][0]))

    @staticmethod
    def score(settings: Settings, counts: Counts, deals: int) -> Estimate:
        if settings.get("sequential"):
            return anytime_interval(counts["spread"][: settings["players"] * TWELFTHS_OF_A_WIN + 1])
        if not deals:
            return bounded_mean(0, 0, 0)
        return Moments.of(counts, games_a_column=settings["players"]).share(0)

    @staticmethod
    def even(settings: Settings) -> float:
        return 1 / int(settings["players"])

    @classmethod
    def comparison(cls, settings: Settings, totals: Totals, score: Estimate, **shared: Any) -> Comparison:
        players = settings["players"]
        elo = Estimate(*(_elo(value, players) for value in (score.mean, score.low, score.high)))
        return Comparison(
            **shared, games=totals.done * players, score=score, elo=elo, differs=_differs(totals)
        )


@with_options
def compare(
    first: PolicyLike,
    second: PolicyLike,
    *,
    players: int = 2,
    deals: int | None = None,
    precision: float | None = None,
    sequential: bool = False,
    rules: Rules | None = None,
    **options: Unpack[RunOptions],
) -> Comparison:
    """Find out whether one policy is better than another.

    One of the first policy sits among the second, in every seat of each deal, so that much of the luck of
    the cards cancels.

    Parameters
    ----------
    first, second : str, Policy or callable
        In any form that `policy` takes.
    players : int
        From 2 to 4.
    deals : int, optional
        How many to play; by default 10,000. With `precision` or `sequential` it is the most that may be
        played: by default no practical limit with `precision`, and a million with `sequential` alone.
    precision : float, optional
        Stop once both ends of the score's interval are within this much of it.
    sequential : bool
        Stop once one policy is known to be better.
    rules : Rules, optional
        By default ``Rules()``.

    Returns
    -------
    Comparison
        The first policy's score, and a verdict.

    Raises
    ------
    ValueError
        If a policy is unknown, or `deals` or `precision` is out of range.

    Examples
    --------
    >>> import beastbar as bb
    >>> bb.compare("greedy", "random", sequential=True, seed=7).verdict
    'better'
    """
    contest = Contest(as_players(players), as_rules(rules))
    return matches.compare(contest, (first, second), deals, precision, sequential, options)


@with_options
def tune(
    strategy: Strategy | str,
    opponent: PolicyLike,
    *,
    ranges: Mapping[str, tuple[float, float]],
    players: int = 2,
    deals: int = 2_000_000,
    rules: Rules | None = None,
    **options: Unpack[RunOptions],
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
    rules : Rules, optional
        By default ``Rules()``.

    Returns
    -------
    Tuning

    Raises
    ------
    ValueError
        If a parameter is unknown, a range is empty, or another argument is bad.

    Examples
    --------
    >>> import beastbar as bb
    >>> counter = bb.Strategy("front = -1; after(lead + front * side(1))")
    >>> tuned = bb.tune(counter, "random", ranges={"front": (-1.0, 1.0)}, deals=20_000, seed=7)
    >>> tuned.params["front"] > 0, tuned.score.low > 0.7
    (True, True)
    """
    contest = Contest(as_players(players), as_rules(rules))
    return tuning.tune(contest, Tuning, (strategy, opponent), ranges, deals, options)
