"""Means with 95% intervals, from counts."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

Z = 1.959963984540054
# Student's t for 1 to 4 degrees of freedom, where the series in `student_t` is poor.
_SMALL_T = (12.706205, 4.302653, 3.182446, 2.776445)
# How many imagined games are added at each end of a share's range (Agresti and Coull).
_IMAGINED = 2
# The weight of a long tail's imagined value, and how many standard deviations out it lies at least.
# tests/stats/test_intervals.py measures the coverage that they give.
_OUTLIER_WEIGHT, _OUTLIER_DEVIATIONS = 0.5, 4


@dataclass(frozen=True, slots=True)
class Estimate:
    """A mean and the ends of its 95% interval. ``float()`` gives the mean.

    Attributes
    ----------
    mean : float
        The estimate itself.
    low, high : float
        The ends of the interval, which need not be equally far from the mean.

    Examples
    --------
    >>> import beastbar as bb
    >>> f"{bb.Estimate(0.5, 0.48, 0.52):.0%}"
    '50% (48% to 52%)'
    """

    mean: float
    low: float
    high: float

    def __eq__(self, other: object) -> bool:
        # Tuples take `math.nan` to equal itself. From Python 3.13 on, a dataclass's own comparison does not.
        if not isinstance(other, Estimate):
            return NotImplemented
        return (self.mean, self.low, self.high) == (other.mean, other.low, other.high)

    def __float__(self) -> float:
        return self.mean

    def __format__(self, spec: str) -> str:
        spec = spec or ".4f"
        return f"{self.mean:{spec}} ({self.low:{spec}} to {self.high:{spec}})"

    def __str__(self) -> str:
        return format(self)


def student_t(freedom: int) -> float:
    """The 97.5% quantile, to 0.001. SciPy has it too, but is too heavy for the base install."""
    if freedom <= len(_SMALL_T):
        return _SMALL_T[freedom - 1]
    terms = (
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
        (79 * Z**9 + 776 * Z**7 + 1482 * Z**5 - 1920 * Z**3 - 945 * Z) / 92160,
    )
    return Z + sum(term / freedom**power for power, term in enumerate(terms, start=1))


def bounded_mean(n: int, total: float, squares: float, low: float = 0, high: float = 1) -> Estimate:
    """For values that often lie at the ends of their range, as wins and losses do.

    Imagined games at both ends keep the interval honest for few games and for means near an end.
    """
    if n == 0:
        return Estimate(math.nan, low, high)
    padded = n + 2 * _IMAGINED
    centre = (total + _IMAGINED * (low + high)) / padded
    variance = (squares + _IMAGINED * (low**2 + high**2)) / padded - centre**2
    margin, mean = student_t(padded - 1) * math.sqrt(variance / (padded - 1)), total / n
    return Estimate(
        mean, float(max(low, min(mean, centre - margin))), float(min(high, max(mean, centre + margin)))
    )


def share_of(histogram: Iterable[tuple[float, int]]) -> Estimate:
    """Estimate a share from pairs of a value between 0 and 1 and how often it came up."""
    pairs = list(histogram)
    return bounded_mean(
        sum(n for _, n in pairs),
        math.fsum(value * n for value, n in pairs),
        math.fsum(value * value * n for value, n in pairs),
    )


def mean_of(n: int, total: int, squares: int, low: float, high: float) -> Estimate:
    """Student's interval, for whole numbers that cluster well inside their range, as scores do."""
    if n < 2:
        return Estimate(float(total), float(low), float(high))
    mean = total / n
    # One imagined step of 1, so that a few equal values do not pass for certainty.
    scatter = (n * squares - total * total) / n + 1
    margin = student_t(n - 1) * math.sqrt(scatter / (n - 1) / n)
    return Estimate(mean, float(max(low, mean - margin)), float(min(high, mean + margin)))


def long_tailed_mean(n: int, total: int, squares: int, low: float, high: float, surprise: float) -> Estimate:
    """For whole numbers of which a rare one lies far out, as the lengths of sessions and gains of chips do.

    A small sample often lacks that value, and then looks surer than it is. So each end of Student's interval
    is found with half an imagined value on its side: at least `surprise` from the mean, but within the range.
    """
    if n < 2:
        return Estimate(float(total), float(low), float(high))
    mean, padded = total / n, n + _OUTLIER_WEIGHT
    scatter = (n * squares - total * total) / n + 1
    outlier = max(surprise, _OUTLIER_DEVIATIONS * math.sqrt(scatter / (n - 1)))

    def margin(room: float) -> float:
        distance = min(outlier, room)
        shift = _OUTLIER_WEIGHT * distance / padded
        variance = (scatter + n * shift * distance) / (padded - 1)
        return shift + student_t(n - 1) * math.sqrt(variance / padded)

    return Estimate(
        mean, float(max(low, mean - margin(mean - low))), float(min(high, mean + margin(high - mean)))
    )
