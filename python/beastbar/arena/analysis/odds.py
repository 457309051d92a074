"""Who is likely to win a fight."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from beastbar.charts.chart import Chart, as_chart
from beastbar.common import checks
from beastbar.common.errors import quote
from beastbar.display.grids import Grid
from beastbar.display.shown import Shown
from beastbar.model.arena.rules import DIE, MAX_SEATS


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
    chances: list[Fraction] = []  # of being on the left, after the fights so far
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
    """By left and top animal, the chance that the left one wins."""
    return np.array(chart.cells, np.float64) / DIE


def chances_against_unknown(chart: Chart, players: int) -> NDArray[np.float64]:
    """Each animal's chance from a random place in a chain of fights with random others.

    It is exact for two players. With more, opponents are drawn independently, so two may be the same animal.
    """
    wins, size = left_wins(chart), len(chart.animals)
    others = (1 - np.eye(size)) / (size - 1)  # [animal, opponent]
    holds = (wins * others).sum(axis=1)
    total, champion = holds ** (players - 1), others
    for place in range(1, players):
        total += (champion * (1 - wins.T)).sum(axis=1) * holds ** (players - 1 - place)
        champion = champion * (others @ wins.T) + others * (champion @ (1 - wins))
    chances: NDArray[np.float64] = total / players
    return chances


def ranks(chart: Chart) -> list[float]:
    """For each animal, the share of the others that are weaker. Equals count half."""
    chances = chances_against_unknown(chart, 2).round(12)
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
        rows = [
            (
                each.animal,
                *(f"{chance:6.1%} {'*' * each.swap[players]}" for players, chance in each.chance.items()),
            )
            for each in self.animals
        ]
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
