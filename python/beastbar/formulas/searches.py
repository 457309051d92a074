"""A search for the best values of some parameters, when each trial is noisy. It plays no game itself."""

import itertools
import math
from collections.abc import Generator, Mapping
from dataclasses import dataclass
from numbers import Integral
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from beastbar.common import checks
from beastbar.common.errors import quote, unknown
from beastbar.formulas.expressions import LARGEST_NUMBER

MAX_PARAMETERS = 100
_MAX_GRID = 64  # Up to this many combinations of whole numbers are all tried.
_MAX_GENERATIONS = 40  # The limit grows in proportion beyond four parameters.
_FEWEST_DEALS = 300  # Each candidate plays this many, if the budget allows.
_FIRST_SPREAD = 0.25  # the share of each range over which the first candidates spread
_PLAY_OFF = 0.15  # the share of the budget that the play-off gets
_DIGITS = 4  # a real value is rounded to so many digits of its range

Values: TypeAlias = dict[str, int | float]


class Round(NamedTuple):
    """Candidates to try on the same deals. The first is the best guess so far."""

    candidates: list[Values]
    deals: int


# It yields rounds, is sent each candidate's score, and returns the winner.
Search: TypeAlias = Generator[Round, list[float], Values]


@dataclass(frozen=True)
class Range:
    low: int | float
    high: int | float

    @property
    def is_whole(self) -> bool:
        return isinstance(self.low, int) and isinstance(self.high, int)

    def value_at(self, share: float) -> int | float:
        """Each whole number gets an equal part of the way from 0 to 1."""
        width = self.high - self.low
        if self.is_whole:
            return min(self.low + int(share * (width + 1)), self.high)
        places = _DIGITS - math.ceil(math.log10(width or 1))
        return float(min(max(round(self.low + share * width, places), self.low), self.high))

    def share_of(self, value: float) -> float:
        width, half = self.high - self.low + self.is_whole, self.is_whole / 2
        return min(max((value - self.low + half) / (width or 1), 0.0), 1.0)


def as_ranges(ranges: object, parameters: Mapping[str, float]) -> dict[str, Range]:
    if not isinstance(ranges, Mapping) or not 1 <= len(ranges) <= MAX_PARAMETERS:
        raise ValueError(
            f"ranges must map 1 to {MAX_PARAMETERS} parameters to their ends, as in {{'wait': (1, 12)}}, "
            f"not {quote(ranges)}"
        )
    checked = {}
    for name, ends in ranges.items():
        if name not in parameters:
            raise unknown("parameter", name, parameters)
        given = checks.items(f"the ends of the range of {name}", ends, 2, 2)
        low, high = (
            checks.real_number(f"an end of {name}", end, -LARGEST_NUMBER, LARGEST_NUMBER) for end in given
        )
        if low > high:
            raise ValueError(f"the range of {name} is empty: {low:g} is above {high:g}")
        is_whole = all(isinstance(number, Integral) for number in (*given, parameters[name]))
        checked[name] = Range(int(low), int(high)) if is_whole else Range(low, high)
    return {name: checked[name] for name in parameters if name in checked}


def _play_off(candidates: list[Values], budget: int) -> Search:
    """Successive halving: the better half goes on to fresh deals, and gets twice as many."""
    field = list({tuple(values.values()): values for values in candidates}.values())
    rounds = math.ceil(math.log2(len(field)))
    while len(field) > 1:
        scores = yield Round(field, max(1, budget // rounds // len(field)))
        ranked = sorted(zip(scores, field, strict=True), key=lambda entry: -entry[0])
        field = [values for _, values in ranked[: (len(field) + 1) // 2]]
    return field[0]


def _evolve(ranges: Mapping[str, Range], start: Mapping[str, float], budget: int, seed: int) -> Search:
    import cmaes  # here, so that only those who tune wait for it

    def values_at(point: NDArray[np.float64]) -> Values:
        return {
            name: ranges[name].value_at(share) for name, share in zip(ranges, point.tolist(), strict=False)
        }

    shares = [ranges[name].share_of(start[name]) for name in ranges]
    mean = np.array(shares if len(shares) > 1 else [*shares, 0.5])  # CMA-ES needs two dimensions
    size = 8 + int(3 * math.log(len(mean)))  # four above the usual, since the scores are noisy
    bounds = np.tile([0.0, 1.0], (len(mean), 1))
    # The full CMA-ES draws through eigenvectors, which turn a processor's last bits into other candidates.
    optimiser = cmaes.SepCMA(mean, _FIRST_SPREAD, bounds=bounds, seed=seed % 2**32, population_size=size)
    for_evolution = int(budget * (1 - _PLAY_OFF))
    generations = min(
        max(for_evolution // (size * _FEWEST_DEALS), 1), _MAX_GENERATIONS * max(len(mean), 4) // 4
    )
    finalists = [values_at(mean)]
    for generation in range(generations):
        points = [optimiser.ask() for _ in range(size)]
        candidates = [values_at(point) for point in (optimiser.mean, *points)]
        scores = yield Round(candidates, max(1, for_evolution // generations // len(candidates)))
        optimiser.tell([(point, -score) for point, score in zip(points, scores[1:], strict=True)])
        if generation >= generations - 3:
            finalists += [candidates[int(np.argmax(scores))], values_at(optimiser.mean)]
    return (yield from _play_off(finalists[::-1], budget - for_evolution))


def search(ranges: Mapping[str, Range], start: Mapping[str, float], budget: int, seed: int) -> Search:
    """A few whole numbers are all tried; else CMA-ES picks finalists. Each candidate's deals count."""
    sizes = [each.high - each.low + 1 if each.is_whole else math.inf for each in ranges.values()]
    if math.prod(sizes) > _MAX_GRID:
        return _evolve(ranges, start, budget, seed)
    axes = [range(int(each.low), int(each.high) + 1) for each in ranges.values()]
    grid: list[Values] = [dict(zip(ranges, point, strict=True)) for point in itertools.product(*axes)]
    return _play_off(
        sorted(grid, key=lambda values: any(values[name] != start[name] for name in ranges)), budget
    )
