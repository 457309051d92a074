"""Users' own strategies, written as formulas and played in the core."""

import functools
import math
from collections.abc import Sequence

from beastbar.arena.game import encoding
from beastbar.arena.game.views import View, seen_of
from beastbar.arena.policies.base import Policy
from beastbar.common import checks
from beastbar.common.checks import Seed
from beastbar.formulas.names import Names, Varies
from beastbar.formulas.scripts import Script
from beastbar.formulas.strategies import WrittenStrategy
from beastbar.model.arena.fights.chart import Chart
from beastbar.model.arena.moves import Move
from beastbar.model.arena.rules import DIE, Rules
from beastcore.arena.compiled import FACTS, Formula
from beastcore.formulas.arguments import Program

_OF_THE_MOVE = ("keeps", "swaps", "stacks", "sticks", "raises", "fights", "cost", "noise")


def odds_of(chart: Chart) -> list[float]:
    """For each animal, the chance that it beats one other of the chart when it is on the left."""
    return [(sum(row) - row[own]) / (DIE * (len(row) - 1)) for own, row in enumerate(chart.cells)]


@functools.lru_cache(maxsize=128)
def compiled(program: Program, chart: Chart) -> Formula:
    """The core's player for a program."""
    return Formula(program, odds_of(chart))


class Strategy(WrittenStrategy[View, Move], Policy):
    """A policy written in the language of formulas, which the core plays at compiled speed.

    It plays the move with the highest value on its first line. The next line settles ties, and so on; what is
    still tied is drawn at random. Of the legal raises it weighs the smallest, the largest, and two and three
    times the stake. At a verdict it always asks for the die. docs/arena.md has the names.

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
        refused={"raise": "is not a name here; write raises"},
    )

    def _choose(self, view: View, seed: Seed) -> Move:
        return encoding.move_of(
            *compiled(self._script.program, view.chart).move(seen_of(view), checks.seed(seed))
        )

    def _ranking(self, view: View, seed: int) -> tuple[Script, list[tuple[Move, Sequence[float]]]]:
        chosen = self.choose(view, seed=seed)
        if chosen.kind == "roll":
            return self._script, [(chosen, ())]

        def standing(entry: tuple[Move, Sequence[float]]) -> tuple[object, ...]:
            move, values = entry
            return move == chosen, [(0, 0) if math.isnan(value) else (1, value) for value in values]

        weighed = compiled(self._script.program, view.chart).explain(seen_of(view), seed)
        ranking: list[tuple[Move, Sequence[float]]] = [
            (encoding.move_of(*move), values) for move, (_, values) in weighed.items()
        ]
        return self._script, sorted(ranking, key=standing, reverse=True)

    def _seated(self, chart: Chart, rules: Rules, players: int) -> Formula:
        return compiled(self._script.program, chart)
