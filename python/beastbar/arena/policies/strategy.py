"""Users' own strategies, written as formulas and played in the core."""

import functools
import math
from collections.abc import Sequence

import numpy as np

from beastbar.arena.analysis.odds import chances_by_place
from beastbar.arena.game import encoding
from beastbar.arena.game.views import View, hand_so_far
from beastbar.arena.learning.strong import strong_for
from beastbar.arena.policies.base import Policy, move_by
from beastbar.common.checks import Seed
from beastbar.formulas.names import Names, Varies
from beastbar.formulas.scripts import Script
from beastbar.formulas.strategies import WrittenStrategy
from beastbar.model.arena.fights.chart import Chart
from beastbar.model.arena.moves import Move
from beastbar.model.arena.rules import DIE, MAX_SEATS, Rules
from beastcore.arena.compiled import FACTS, Formula, Learned
from beastcore.formulas.arguments import Program

_OF_THE_MOVE = ("keeps", "swaps", "stacks", "sticks", "raises", "fights", "cost", "noise")


def odds_of(chart: Chart) -> list[float]:
    """For each animal, the chance that it beats one other of the chart when it is on the left."""
    return [(sum(row) - row[own]) / (DIE * (len(row) - 1)) for own, row in enumerate(chart.cells)]


@functools.lru_cache(maxsize=128)
def compiled(program: Program, chart: Chart, players: int, last: Learned | None) -> Formula:
    """The core's player for a program, with the player that settles its ties."""
    odds = odds_of(chart)
    by_card = np.zeros((1 + MAX_SEATS, len(odds)), np.float32)
    by_card[:2] = odds, [1 + sum(other > own for other in odds) for own in odds]
    for seats_in in range(2, players + 1) if program.reads("odds_as_caller") else ():
        by_card[seats_in] = chances_by_place(chart, seats_in)[0]
    return Formula(program, by_card, last)


class Strategy(WrittenStrategy[View, Move], Policy):
    """A policy written in the language of formulas, which the core plays at compiled speed.

    It plays the move with the highest value on its first line. The next line settles ties, and so on; what is
    still tied is drawn at random. Of the legal raises it weighs the smallest, the largest, and two and three
    times the stake. A last line ``strong`` settles the ties instead, and brings its own raises. At a verdict
    it always asks for the die. docs/arena.md has the names.

    Parameters
    ----------
    text, name
        As in `beastbar.Strategy`.

    Raises
    ------
    ParseError
        If the text is not a strategy of this game.

    Examples
    --------
    >>> from beastbar import arena
    >>> bold = arena.Strategy("swaps == (odds < 0.5); fights and odds > 0.7; stacks")
    >>> arena.compare(bold, "random", deals=10_000, seed=7).verdict
    'better'
    """

    _NAMES = Names(
        constants={},
        values=dict.fromkeys((*FACTS, "random"), Varies.NEVER)
        | dict.fromkeys(_OF_THE_MOVE, Varies.WITH_THE_MOVE),
        policies=frozenset({"strong"}),
        refused={"raise": "is not a name here; write raises"},
    )

    def _choose(self, view: View, seed: Seed) -> Move:
        return move_by(self._seated(view.chart, view.rules, view.players), view, seed)

    def _ranking(self, view: View, seed: int) -> tuple[Script, list[tuple[Move, Sequence[float]]]]:
        chosen = self.choose(view, seed=seed)
        if chosen.kind == "roll":
            return self._script, [(chosen, ())]

        def standing(entry: tuple[Move, Sequence[float]]) -> tuple[object, ...]:
            move, values = entry
            return move == chosen, [(0, 0) if math.isnan(value) else (1, value) for value in values]

        weighed = self._seated(view.chart, view.rules, view.players).explain(hand_so_far(view), seed)
        if self._script.final_policy:
            weighed[encoding.pair_of(chosen)][self._script.columns[-1]] = 1.0
        ranking: list[tuple[Move, Sequence[float]]] = [
            (encoding.move_of(*move), values) for move, values in weighed.items()
        ]
        return self._script, sorted(ranking, key=standing, reverse=True)

    def _seated(self, chart: Chart, rules: Rules, players: int) -> Formula:
        last = strong_for(chart, rules, players) if self._script.final_policy else None
        return compiled(self._script.program, chart, players, last)
