"""The mean of values that come in clusters, as the moves of a game do. A cluster is one observation."""

import math
from fractions import Fraction
from typing import NamedTuple

from beastbar.stats.estimates import Estimate, bounded_mean, student_t


class Clusters(NamedTuple):
    """Sums over clusters of their number of values n, and of their total t in some unit."""

    clusters: int = 0
    values: int = 0
    values_squared: int = 0
    total: int = 0
    total_by_values: int = 0
    total_squared: int = 0

    def estimate(self, unit: int, is_share: bool) -> Estimate:
        """A ratio of two sums, with the delta method's variance."""
        if not self.values:
            return Estimate(math.nan, -math.inf, math.inf)
        ratio = Fraction(self.total, self.values)
        residuals = self.total_squared - 2 * ratio * self.total_by_values + ratio**2 * self.values_squared
        # Each cluster counts as one value, with the scatter that gives the same variance of the mean.
        mean = float(ratio / unit)
        scatter = float(residuals * Fraction(self.clusters, self.values * unit) ** 2)
        # Clusters of uneven sizes count for fewer than they are (Kish).
        count = max(1, self.values**2 // self.values_squared)
        scatter *= (count / self.clusters) ** 2
        if is_share:
            padded = bounded_mean(count, count * mean, scatter + count * mean**2)
            return Estimate(mean, min(padded.low, mean), max(padded.high, mean))
        if count < 2:
            return Estimate(mean, -math.inf, math.inf)
        # One imagined step, so that a few equal values do not pass for certainty.
        scatter += min(1.0, mean**2 + scatter / count) or 1.0
        margin = student_t(count - 1) * math.sqrt(scatter / (count - 1) / count)
        return Estimate(mean, mean - margin, mean + margin)
