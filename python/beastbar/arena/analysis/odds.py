"""Who is likely to win a fight."""

from __future__ import annotations

import functools
import math
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from beastbar.common import checks
from beastbar.common.errors import quote
from beastbar.display.grids import Grid
from beastbar.display.shown import Shown
from beastbar.model.arena.fights.chart import Chart, as_chart
from beastbar.model.arena.rules import DIE, MAX_SEATS

_MOST_LINE_UPS = 1_000_000


def fight_odds(chart: Chart, animals: Iterable[str]) -> tuple[Fraction, ...]:
    """Work out each animal's exact chance of winning a chain of fights.

    Parameters
    ----------
    chart : Chart
        The deck.
    animals : iterable of str
        The animal of the seat that called the fight, then the others clockwise.

    Returns
    -------
    tuple of fractions.Fraction
        A chance for each animal, in the order given. They add up to 1.

    Raises
    ------
    ValueError
        If there is no animal, or one is unknown or given twice.

    Examples
    --------
    >>> from beastbar import arena
    >>> arena.fight_odds(arena.Chart.sample(), ["tiger", "lion"])
    (Fraction(17, 30), Fraction(13, 30))
    """
    chart = as_chart(chart)
    names = checks.items("the animals in a fight", animals, 1, len(chart.animals))
    line = list(map(chart.index, names))
    chances: list[Fraction] = []  # each animal's chance of being on the left, after the fights so far
    for place, top in enumerate(line):
        if top in line[:place]:
            raise ValueError(f"{quote(names[place])} is in the fight twice, but the deck has it once")
        chances = [
            chance * Fraction(chart.cells[left][top], DIE)
            for left, chance in zip(line, chances, strict=False)
        ]
        chances.append(1 - sum(chances, Fraction(0)))
    return tuple(chances)


def left_wins(chart: Chart) -> NDArray[np.float64]:
    """The chance that the left animal wins, by left and top animal."""
    return np.array(chart.cells, np.float64) / DIE


def _line_ups(size: int, players: int) -> NDArray[np.uint8]:
    """By place and line-up: every one that can be dealt, or else a fixed sample of them."""
    count = math.perm(size, players)
    if count <= _MOST_LINE_UPS:
        draws = np.array(np.unravel_index(np.arange(count), range(size, size - players, -1)), np.uint8)
    else:
        bits = np.random.PCG64(0)  # unlike a Generator's methods, its raw stream never changes
        draws = np.array([bits.random_raw(_MOST_LINE_UPS) % (size - k) for k in range(players)], np.uint8)
    # A draw counts among the animals that are left, so step over those that were dealt before it.
    for place in reversed(range(players - 1)):
        draws[place + 1 :] += draws[place + 1 :] >= draws[place]
    return draws


@functools.lru_cache(maxsize=16)
def chances_against_unknown(chart: Chart, players: int) -> NDArray[np.float64]:
    """Each animal's chance from a random place in a chain of fights with random others."""
    wins, size, line = left_wins(chart), len(chart.animals), _line_ups(len(chart.animals), players)
    chances = np.ones(line.shape)  # each animal's chance of being on the left, after the fights so far
    for place in range(1, players):
        chances[:place] *= wins[line[:place], line[place]]
        chances[place] -= chances[:place].sum(axis=0)
    means = np.bincount(line.ravel(), chances.ravel(), size) / np.bincount(line.ravel(), minlength=size)
    return means.round(12)  # Rounding gives equal animals equal chances.


def ranks(chart: Chart) -> list[float]:
    """The share of the other animals that are weaker than each. Equals count half."""
    chances = chances_against_unknown(chart, 2)
    weaker = np.sign(chances[:, None] - chances).sum(axis=1) / (len(chances) - 1)
    return [(1 + lead) / 2 for lead in weaker.tolist()]


@dataclass(frozen=True)
class Standing:
    animal: str
    chance: dict[int, float]  # by number of players
    swap: dict[int, bool]  # would a fresh card have a better chance?


@dataclass(frozen=True, repr=False)
class Ranking(Shown):
    animals: tuple[Standing, ...]

    def _heading(self) -> str:
        return "The chance of winning a fight against unknown cards. * means swap: a fresh card does better."

    def _grids(self) -> dict[str, Grid]:
        columns = {"animal": ""} | {f"{players} players": "" for players in self.animals[0].chance}
        rows = []
        for each in self.animals:
            cells = [f"{chance:6.1%} {'*' * each.swap[players]}" for players, chance in each.chance.items()]
            rows.append((each.animal, *cells))
        return {"animals": Grid("Strongest first", columns, rows)}


def ranking(chart: Chart, table_sizes: Iterable[int] = ()) -> Ranking:
    """Every animal's chance against unknown cards, by default for every number of players."""
    sizes = list(table_sizes) or range(2, max(2, min(MAX_SEATS, len(chart.animals) // 2)) + 1)
    chances = {players: chances_against_unknown(chart, players) for players in sizes}
    standings = [
        Standing(
            animal,
            {players: float(chances[players][index]) for players in sizes},
            {players: bool(chances[players][index] < chances[players].mean() - 1e-12) for players in sizes},
        )
        for index, animal in enumerate(chart.animals)
    ]
    return Ranking(tuple(sorted(standings, key=lambda standing: -standing.chance[sizes[0]])))
