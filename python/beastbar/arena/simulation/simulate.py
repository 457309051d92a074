"""Many hands or sessions between fixed seats."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Unpack

from beastbar.arena.policies.base import PolicyLike
from beastbar.arena.policies.policy import policy
from beastbar.arena.simulation.games import ArenaResult, Games, chips_of, describe, mean_from, provenance
from beastbar.common import checks
from beastbar.display.grids import Grid
from beastbar.display.panels import Intervals, Panel
from beastbar.model.arena.fights.chart import Chart, as_chart
from beastbar.model.arena.rules import MAX_SEATS, Rules, as_players, as_purses, as_rules
from beastbar.runs.checkpoints import Settings, Totals
from beastbar.runs.options import RunOptions, with_options
from beastbar.runs.runner import Plan, run, seed_for
from beastbar.stats.estimates import Estimate, share_of

_HANDS = 100_000


@dataclass(frozen=True, kw_only=True, repr=False)
class Simulation(ArenaResult):
    """The result of `simulate`. Each estimate has a 95% interval.

    Attributes
    ----------
    policies : tuple of str
        The name of each seat's policy.
    strategies : tuple of str or None
        For each policy that is a `Strategy`, its text.
    purses : tuple of int
        Each seat's chips at the start.
    players : int
        The number of seats.
    rules : Rules
        The rules that were played.
    chart : str
        ``"sample"``, or a digest of the chart's cells.
    hands : int or None
        The single hands played. None in a run of sessions.
    sessions : int or None
        The sessions played. None in a run of hands.
    win_share : tuple of Estimate
        Each seat's share of the hands, or of the sessions.
    chips_per_hand : tuple of Estimate, or None
        Each seat's mean gain. None in a run of sessions.
    hands_per_session : Estimate or None
        The mean length of a session. None in a run of hands.
    cut_short : Estimate or None
        The share of sessions that ``rules.max_hands`` ended, and gave to the richest. None in a run of hands.
    seed, version, partial
        As in `beastbar.Simulation`.
    """

    purses: tuple[int, ...] = ()
    hands: int | None
    sessions: int | None
    win_share: tuple[Estimate, ...]
    chips_per_hand: tuple[Estimate, ...] | None
    hands_per_session: Estimate | None
    cut_short: Estimate | None = None

    def _headline(self) -> str:
        played = f"{self.sessions:,} sessions" if self.sessions else f"{self.hands:,} hands"
        if set(self.purses) != {self.rules.purse}:
            played += f" from purses of {', '.join(map(str, self.purses))}"
        return f"{played}, {self._conditions()}"

    def _panels(self) -> list[Panel]:
        seats = [f"seat {seat}: {name}" for seat, name in enumerate(self.policies)]
        if self.chips_per_hand:
            title, chips = f"Chips won in {self.hands:,} hands", {"": self.chips_per_hand}
            return [Intervals(title, seats, chips, "chips a hand", even=0, percent=False)]
        title = f"Win share in {self.sessions:,} sessions"
        return [Intervals(title, seats, {"": self.win_share}, "win share", even=1 / self.players)]

    def _grids(self) -> dict[str, Grid]:
        columns = {"seat": "", "policy": "", "win_share": "%"}
        cells: list[Iterable[object]] = [range(self.players), self.policies, self.win_share]
        if self.chips_per_hand:
            columns["chips_per_hand"] = ""
            cells.append(self.chips_per_hand)
        found = {"seats": Grid("By seat", columns, zip(*cells, strict=True))}
        if self.hands_per_session:
            found["length"] = Grid(
                f"Length; after {self.rules.max_hands:,} hands the richest wins",
                {"hands_per_session": "", "cut_short": "%"},
                [(self.hands_per_session, self.cut_short)],
            )
        return found


def summarise(settings: Settings, totals: Totals) -> Simulation:
    """Turn a run's counts into its result."""
    origin, sessions = provenance(settings, totals), bool(settings["sessions"])
    rules, players, counts = origin["rules"], origin["players"], totals.counts
    purses = tuple(settings.get("purses", [rules.purse] * players))
    outcomes = list(enumerate(counts["winners"].tolist()))[1 : 1 << players]
    chips = (
        chips_of(totals.done, sums, purse, sum(purses))
        for sums, purse in zip(counts["chips"], purses, strict=False)
    )
    usual_length = int(counts["length"][0]) / totals.done
    # A checkpoint of version 0.1.0 has no count of the sessions that were cut short.
    cut = int(counts["cut_short"][0]) if sessions and "cut_short" in counts else None
    return Simulation(
        **origin,
        purses=purses,
        hands=None if sessions else totals.done,
        sessions=totals.done if sessions else None,
        win_share=tuple(
            share_of(((winners >> seat & 1) / winners.bit_count(), n) for winners, n in outcomes)
            for seat in range(players)
        ),
        chips_per_hand=None if sessions else tuple(chips),
        hands_per_session=mean_from(totals.done, counts["length"], 1, rules.max_hands, usual_length)
        if sessions
        else None,
        cut_short=None if cut is None else share_of([(1, cut), (0, totals.done - cut)]),
    )


@with_options
def simulate(
    policies: Iterable[PolicyLike],
    *,
    hands: int | None = None,
    sessions: int | None = None,
    chart: Chart | None = None,
    rules: Rules | None = None,
    purses: Iterable[int] | None = None,
    **options: Unpack[RunOptions],
) -> Simulation:
    """Play many single hands, or many whole sessions, with one policy in each seat.

    Parameters
    ----------
    policies : iterable of str, Policy or callable
        One for each of 2 to 8 seats, as `policy` takes them.
    hands : int, optional
        How many single hands to play, each with fresh purses and the next dealer. It is 100,000 if
        neither this nor `sessions` is given.
    sessions : int, optional
        How many whole sessions to play instead.
    chart : Chart, optional
        The deck. By default the sample.
    rules : Rules, optional
        By default ``Rules()``.
    purses : iterable of int, optional
        Each seat's chips at the start of every hand or session. By default all have ``rules.purse``.

    Returns
    -------
    Simulation
        Each seat's share of the wins, and its chips a hand or the length of a session.

    Raises
    ------
    ValueError
        If an argument is invalid, or both `hands` and `sessions` are given.

    Examples
    --------
    >>> from beastbar import arena
    >>> result = arena.simulate(["tight", "random"], hands=10_000, seed=7)
    >>> result.chips_per_hand[0].low > 0
    True
    """
    lineup = tuple(
        map(policy, checks.items("the policies, one for each of the players,", policies, 2, MAX_SEATS))
    )
    chart, rules = as_chart(chart), as_rules(rules)
    as_players(len(lineup), len(chart.animals))
    if hands is not None and sessions is not None:
        raise ValueError("give hands or sessions, not both")
    unit, given = ("hands", hands) if sessions is None else ("sessions", sessions)
    total = checks.count(unit, _HANDS if given is None else given)
    purses = as_purses(purses, len(lineup), rules)
    job = Games(lineup, chart, rules, unit == "sessions", seed_for(options), purses)
    settings = describe("arena", lineup, chart, rules, job.seed, purses=purses, hands=None, sessions=None)
    return run(Plan(settings | {unit: total}, job, total, summarise), options)
