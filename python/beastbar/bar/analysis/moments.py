"""Estimates from the core's `Shares` tally, in which a deal is one observation."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from beastbar.runs.chunks import Counts
from beastbar.stats.estimates import Estimate, bounded_mean
from beastcore.bar.rules.compiled import TWELFTHS_OF_A_WIN


@dataclass(frozen=True)
class Moments:
    """Sums of each column's win shares over some deals, and of their products."""

    deals: int
    sums: NDArray[np.float64]
    products: NDArray[np.float64]

    @staticmethod
    def of(counts: Counts, group: int = 0, games_a_column: int = 1) -> "Moments":
        unit = TWELFTHS_OF_A_WIN * games_a_column
        return Moments(
            int(counts["deals"][group]), counts["sums"][group] / unit, counts["products"][group] / unit**2
        )

    def combined(self, weights: ArrayLike) -> tuple[float, float]:
        """The sum and the sum of squares of a weighted sum of the columns."""
        vector = np.asarray(weights, float)
        return float(vector @ self.sums), float(vector @ self.products @ vector)

    def share(self, column: int) -> Estimate:
        return bounded_mean(self.deals, float(self.sums[column]), float(self.products[column, column]))

    def difference(self, column: int, other: int) -> Estimate:
        """The difference is paired, since both columns come from the same deals."""
        unit = np.eye(len(self.sums))
        return bounded_mean(self.deals, *self.combined(unit[column] - unit[other]), low=-1)
