"""Games of Beast Arena as work for `beastbar.runs`, and what their results share."""

from __future__ import annotations

import hashlib
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from beastbar.arena.game import encoding
from beastbar.arena.game.table import Table, reopen
from beastbar.arena.policies.base import Policy, players_for
from beastbar.common import checks
from beastbar.common.errors import quote
from beastbar.common.plain import plain
from beastbar.model.arena.fights.chart import Chart, packed_cells
from beastbar.model.arena.rules import Rules
from beastbar.runs import samples
from beastbar.runs.checkpoints import Settings, Totals
from beastbar.runs.chunks import Counts
from beastbar.runs.policies import described, name_of
from beastbar.runs.results import Result, origin_of
from beastbar.stats.estimates import Estimate, long_tailed_mean
from beastcore.arena import compiled as core
from beastcore.arena.compiled import Player
from beastcore.support.halt import Halt

_HANDS_TO_SEE_A_BIG_POT = 40


@dataclass(frozen=True, kw_only=True, repr=False)
class ArenaResult(Result):
    """The result of a run of Beast Arena. `Simulation` describes the members."""

    rules: Rules
    chart: str

    def _conditions(self) -> str:
        return f"{self.rules}, chart {self.chart}"


def describe(
    kind: str, policies: Sequence[Policy], chart: Chart, rules: Rules, seed: int, **more: object
) -> Settings:
    """The settings that decide a run's result."""
    name = "sample" if chart == Chart.sample() else hashlib.sha256(packed_cells(chart)).hexdigest()[:12]
    conditions = {"rules": plain(rules), "chart": name, "seed": seed}
    return {"kind": kind, **described(policies), **conditions, **plain(more)}


def provenance(settings: Settings, totals: Totals) -> dict[str, Any]:
    """The members of an ArenaResult."""
    return origin_of(settings, totals) | {"rules": Rules(**settings["rules"]), "chart": settings["chart"]}


def sums_of(values: ArrayLike) -> NDArray[np.int64]:
    """The sum of the values, and that of their squares in two parts, as the core keeps them."""
    numbers = np.asarray(values, np.int64)
    return np.array([part.sum() for part in (numbers, *np.divmod(numbers * numbers, 1 << core.SQUARE_SHIFT))])


def mean_from(count: int, sums: NDArray[Any], low: int, high: int, surprise: float) -> Estimate:
    total, upper, lower = sums.tolist()
    return long_tailed_mean(count, total, (upper << core.SQUARE_SHIFT) + lower, low, high, surprise)


def chips_of(count: int, sums: NDArray[Any], purse: int, all_chips: int) -> Estimate:
    """A seat's mean gain.

    A few hands may not show that the players ever bet their purses; many would have.
    """
    big_pot = all_chips / 4 * math.exp(-count / _HANDS_TO_SEE_A_BIG_POT)
    return mean_from(count, sums, -purse, all_chips - purse, big_pot)


@dataclass(frozen=True)
class Games:
    """Hands or sessions between fixed seats."""

    policies: tuple[Policy, ...]
    chart: Chart
    rules: Rules
    sessions: bool
    seed: int
    purses: tuple[int, ...]
    grain = 1

    def _compiled(self) -> tuple[Player, ...]:
        return players_for(self.policies, self.chart, self.rules, len(self.policies))

    @property
    def uses_python(self) -> bool:
        return not self._compiled()

    def play(self, start: int, stop: int, halt: Halt, log: list[tuple[int, int]] | None = None) -> Counts:
        """The counts of games `start` to `stop`. A `log` gets every card, roll and move."""
        if players := self._compiled():
            limits = encoding.limits(len(players), self.chart, self.rules)
            return core.play(limits, players, self.purses, self.sessions, self.seed, start, stop, halt, log)
        counts, dealers = core.new_counts(), [seat for seat, purse in enumerate(self.purses) if purse]
        for game in range(start, stop):
            table = self.finished(game, None if self.sessions else dealers[game % len(dealers)])
            winners = table.winners if self.sessions else (table.history[-1].seat,)
            counts["winners"][sum(1 << seat for seat in winners)] += 1
            counts["cut_short"] += self.sessions and sum(map(bool, table.purses)) > 1
            counts["length"] += sums_of(table.hands_played * self.sessions)
            for seat, purse in enumerate(table.purses):
                counts["chips"][seat] += sums_of(purse - self.purses[seat])
        return counts

    def finished(self, game: int, dealer: int | None, stream: int = 0) -> Table:
        """One game, played in Python. Each stream has its own choices."""
        rules = self.rules if self.sessions else replace(self.rules, max_hands=1)
        table = reopen((self.chart, rules, self.purses, dealer, False, self.seed, game))
        rng = np.random.default_rng([self.seed, game, stream])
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
            samples.note(game, stream, view.seat, view.pot, move.kind, move.amount)
            table.play(move)
        return table
