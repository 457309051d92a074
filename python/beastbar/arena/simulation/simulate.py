"""Many hands or sessions between fixed seats."""

import hashlib
import math
from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from beastbar.arena.game import encoding
from beastbar.arena.game.table import Table, reopen
from beastbar.arena.policies.policy import (
    CompiledPolicy,
    Policy,
    PolicyLike,
    compiled,
    fingerprint,
    name_of,
    policy,
)
from beastbar.charts.chart import Chart, as_chart, packed_cells
from beastbar.common import checks
from beastbar.common.checks import Seed
from beastbar.common.errors import quote
from beastbar.common.plain import plain
from beastbar.display.grids import Grid
from beastbar.display.panels import Intervals, Panel
from beastbar.model.arena.rules import MAX_SEATS, Rules, as_players, as_rules
from beastbar.runs.checkpoints import Settings, Totals
from beastbar.runs.chunks import Counts
from beastbar.runs.results import Result
from beastbar.runs.runner import Plan, Progress, RunOptions, run, seed_for
from beastbar.stats.estimates import Estimate, long_tailed_mean, share_of
from beastbar.storage.files import PathLike
from beastcore.arena import playouts
from beastcore.support.halt import Halt

_HANDS = 100_000
_HANDS_TO_SEE_A_BIG_POT = 40


@dataclass(frozen=True, kw_only=True, repr=False)
class Simulation(Result):
    """The result of `simulate`. Each estimate has a 95% interval.

    Attributes
    ----------
    policies : tuple of str
        The name of each seat's policy.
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
    seed : int
        The seed that repeats the run.
    version : str
        The version of beastbar that played it.
    partial : bool
        Whether the run was cut short.
    """

    policies: tuple[str, ...]
    players: int
    rules: Rules
    chart: str
    hands: int | None
    sessions: int | None
    win_share: tuple[Estimate, ...]
    chips_per_hand: tuple[Estimate, ...] | None
    hands_per_session: Estimate | None

    def _headline(self) -> str:
        played = f"{self.sessions:,} sessions" if self.sessions else f"{self.hands:,} hands"
        return f"{played}, {self.rules}, chart {self.chart}"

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
            found["length"] = Grid("Length", {"hands_per_session": ""}, [(self.hands_per_session,)])
        return found


def _add(sums: NDArray[Any], value: int) -> None:
    sums += (value, *divmod(value * value, 1 << playouts.SQUARE_SHIFT))


@dataclass(frozen=True)
class Games:
    """Hands or sessions as work for `beastbar.runs`."""

    policies: tuple[Policy, ...]
    chart: Chart
    rules: Rules
    sessions: bool
    seed: int
    grain = 1

    @property
    def uses_python(self) -> bool:
        """Whether any seat is played in Python."""
        return not all(isinstance(policy, CompiledPolicy) for policy in self.policies)

    def play(self, start: int, stop: int, halt: Halt, log: list[tuple[int, int]] | None = None) -> Counts:
        """The counts of games `start` to `stop`. A `log` gets every card, roll and move."""
        if self.uses_python:
            return self._play_in_python(start, stop)
        players = tuple(compiled(str(policy), self.chart) for policy in self.policies)
        limits = encoding.limits(len(players), self.chart, self.rules)
        return playouts.play(
            limits, players, self.rules.purse, self.sessions, self.seed, start, stop, halt, log
        )

    def _play_in_python(self, start: int, stop: int) -> Counts:
        counts, players = playouts.new_counts(), len(self.policies)
        rules = self.rules if self.sessions else replace(self.rules, max_hands=1)
        for game in range(start, stop):
            dealer = None if self.sessions else game % players
            table = reopen((self.chart, rules, (rules.purse,) * players, dealer, False, self.seed, game))
            self._finish(table, game)
            winners = table.winners if self.sessions else (table.history[-1].seat,)
            counts["winners"][sum(1 << seat for seat in winners)] += 1
            _add(counts["length"], table.hands_played * self.sessions)
            for seat, purse in enumerate(table.purses):
                _add(counts["chips"][seat], purse - rules.purse)
        return counts

    def _finish(self, table: Table, game: int) -> None:
        rng = np.random.default_rng([self.seed, game])
        while not table.is_over:
            view, player = table.view(table.to_move), self.policies[table.to_move]
            try:
                move = player.choose(view, seed=checks.seed(rng))
            except Exception as error:
                error.add_note(
                    f"in policy {quote(name_of(player))}, {'session' if self.sessions else 'hand'} {game} "
                    f"of seed {self.seed}, as seat {view.seat}, after: {'; '.join(map(str, view.history))}"
                )
                raise
            table.play(move)


def summarise(settings: Settings, totals: Totals) -> Simulation:
    """Turn a run's counts into its result."""
    rules, players, sessions = (
        Rules(**settings["rules"]),
        len(settings["policies"]),
        bool(settings["sessions"]),
    )

    def mean(sums: NDArray[Any], low: int, high: int, surprise: float) -> Estimate:
        total, upper, lower = sums.tolist()
        squares = (upper << playouts.SQUARE_SHIFT) + lower
        return long_tailed_mean(totals.done, total, squares, low, high, surprise)

    outcomes = list(enumerate(totals.counts["winners"].tolist()))[1 : 1 << players]
    # A few hands may not show that the players ever bet their purses. Many would have.
    big_pot = players * rules.purse / 4 * math.exp(-totals.done / _HANDS_TO_SEE_A_BIG_POT)
    lengths = totals.counts["length"]
    usual_length = int(lengths[0]) / totals.done
    chips = (
        mean(sums, -rules.purse, (players - 1) * rules.purse, big_pot)
        for sums in totals.counts["chips"][:players]
    )
    return Simulation(
        seed=settings["seed"],
        version=totals.version,
        partial=totals.partial,
        policies=tuple(settings["policies"]),
        players=players,
        rules=rules,
        chart=settings["chart"],
        hands=None if sessions else totals.done,
        sessions=totals.done if sessions else None,
        win_share=tuple(
            share_of(((winners >> seat & 1) / winners.bit_count(), n) for winners, n in outcomes)
            for seat in range(players)
        ),
        chips_per_hand=None if sessions else tuple(chips),
        hands_per_session=mean(lengths, 1, rules.max_hands, usual_length) if sessions else None,
    )


def simulate(
    policies: Iterable[PolicyLike],
    *,
    hands: int | None = None,
    sessions: int | None = None,
    chart: Chart | None = None,
    rules: Rules | None = None,
    seed: Seed = None,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    checkpoint: PathLike | None = None,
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
    seed : int or numpy.random.Generator, optional
        Fixes the result, however the work is shared out. By default it is the checkpoint's, or a new one.
    threads : int, optional
        By default every core is used. With an executor, this is how many workers to keep busy.
    executor : concurrent.futures.Executor, optional
        Runs the work elsewhere, such as in a process pool or on a Dask cluster.
    progress : callable, optional
        Called now and then with ``(done, total)``.
    checkpoint : str or os.PathLike, optional
        A file to go on from, if it exists, and to keep up to date.

    Returns
    -------
    Simulation
        Each seat's share of the wins, and its chips a hand or the length of a session.

    Raises
    ------
    ValueError
        If an argument is invalid, both `hands` and `sessions` are given, or the checkpoint is of another run.
    KeyboardInterrupt
        On Ctrl-C. It carries the result so far as ``partial``.

    Examples
    --------
    >>> from beastbar import arena
    >>> result = arena.simulate(["tight", "random"], hands=10_000, seed=7)
    >>> result.chips_per_hand[0].low > 0
    True
    """
    options = RunOptions(threads=threads, executor=executor, progress=progress, checkpoint=checkpoint)
    lineup = tuple(
        map(policy, checks.items("the policies, one for each of the players,", policies, 2, MAX_SEATS))
    )
    chart, rules = as_chart(chart), as_rules(rules)
    as_players(len(lineup), len(chart.animals))
    if hands is not None and sessions is not None:
        raise ValueError("give hands or sessions, not both")
    unit, given = (
        ("hands", _HANDS if hands is None else hands) if sessions is None else ("sessions", sessions)
    )
    total, job = (
        checks.count(unit, given),
        Games(lineup, chart, rules, unit == "sessions", seed_for(seed, options)),
    )
    settings = {
        "kind": "arena",
        "policies": [name_of(player) for player in lineup],
        "policy_code": lambda: [fingerprint(player) for player in lineup],
        "rules": plain(rules),
        "chart": "sample"
        if chart == Chart.sample()
        else hashlib.sha256(packed_cells(chart)).hexdigest()[:12],
        "seed": job.seed,
        "hands": None,
        "sessions": None,
    }
    return run(Plan(settings | {unit: total}, job, total, summarise), options)
