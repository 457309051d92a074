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


@functools.lru_cache(maxsize=32)
def chances_by_place(chart: Chart, players: int) -> NDArray[np.float64]:
    """Each animal's chance in a chain of fights with random others, as [place from the caller, animal]."""
    wins, size, line = left_wins(chart), len(chart.animals), _line_ups(len(chart.animals), players)
    chances = np.ones(line.shape)  # each animal's chance of being on the left, after the fights so far
    for place in range(1, players):
        chances[:place] *= wins[line[:place], line[place]]
        chances[place] -= chances[:place].sum(axis=0)
    means = [
        np.bincount(cards, won, size) / np.bincount(cards, minlength=size)
        for cards, won in zip(line, chances, strict=True)
    ]
    return np.array(means)


def chances_against_unknown(chart: Chart, players: int) -> NDArray[np.float64]:
    """Each animal's chance from a random place, which orders the animals by strength."""
    means: NDArray[np.float64] = chances_by_place(chart, players).mean(axis=0)
    return means.round(12)  # Rounding gives equal animals equal chances.


def ranks(chart: Chart) -> list[float]:
    """The share of the other animals that are weaker than each. Equals count half."""
    chances = chances_against_unknown(chart, 2)
    weaker = np.sign(chances[:, None] - chances).sum(axis=1) / (len(chances) - 1)
    return [(1 + lead) / 2 for lead in weaker.tolist()]


@dataclass(frozen=True)
class Standing:
    animal: str
    chance: dict[int, float]  # as the caller, by number of players
    by_place: dict[int, list[float]]  # the same for each place in the fight, from the caller on
    swap: dict[int, bool]  # would a fresh card have a better chance, over all places?


@dataclass(frozen=True, repr=False)
class Ranking(Shown):
    animals: tuple[Standing, ...]

    def _heading(self) -> str:
        return (
            "The chance of winning a fight against unknown cards. The caller fights first, and the last to "
            "fight does best. * means that a fresh card wins more fights."
        )

    def _grids(self) -> dict[str, Grid]:
        sizes = list(self.animals[0].chance)
        if len(sizes) == 1:
            cells = {
                "caller" if place == 0 else f"place {place + 1}": (sizes[0], place)
                for place in range(sizes[0])
            }
        else:
            cells = {f"{players} players": (players, 0) for players in sizes}
        rows = [
            (
                each.animal,
                *(
                    f"{each.by_place[size][place]:6.1%} {'*' * each.swap[size]}"
                    for size, place in cells.values()
                ),
            )
            for each in self.animals
        ]
        title = f"Among {sizes[0]}, by place in the fight" if len(sizes) == 1 else "As the caller"
        return {"animals": Grid(title, dict.fromkeys(("animal", *cells), ""), rows)}


def ranking(chart: Chart, table_sizes: Iterable[int] = ()) -> Ranking:
    """Every animal's chances against unknown cards, strongest first, by default for all sizes of table."""
    sizes = list(table_sizes) or range(2, max(2, min(MAX_SEATS, len(chart.animals) // 2)) + 1)
    means = {players: chances_against_unknown(chart, players) for players in sizes}
    standings = [
        Standing(
            chart.animals[index],
            {players: float(chances_by_place(chart, players)[0, index]) for players in sizes},
            {players: chances_by_place(chart, players)[:, index].tolist() for players in sizes},
            {players: bool(means[players][index] < means[players].mean() - 1e-12) for players in sizes},
        )
        for index in np.argsort(-means[sizes[0]], kind="stable").tolist()
    ]
    return Ranking(tuple(standings))
