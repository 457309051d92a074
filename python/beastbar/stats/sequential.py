"""An interval that holds at every moment of a run at once, so the run may stop whenever it likes.

A gambler bets that each deal's score will be above m, at odds that are fair if the mean is m. By Ville's
inequality, their money ever grows 40-fold in at most 1 run of 40. So any m for which it has is ruled out.
"""

import numpy as np
from numpy.typing import NDArray

from beastbar.stats.estimates import Estimate

_FORTUNE = 40  # Each side errs once in 40, which makes 5% in all.
_STAKES = 0.9 / 2 ** np.arange(18)  # the money is split among bold and timid bets
_HALVINGS = 40


def _lowest_plausible(scores: NDArray[np.float64], counts: NDArray[np.int64]) -> float:
    low, high = 0.0, float(scores @ counts / counts.sum())
    for _ in range(_HALVINGS if high else 0):
        middle = (low + high) / 2
        growth = np.log1p(np.outer(_STAKES, scores / middle - 1)) @ counts
        if np.logaddexp.reduce(growth) >= np.log(_FORTUNE * len(_STAKES)):
            low = middle
        else:
            high = middle
    return low


def anytime_interval(counts: NDArray[np.int64], scores: NDArray[np.float64] | None = None) -> Estimate:
    """Estimate a mean from a histogram of scores from 0 to 1, which by default are evenly spaced."""
    if scores is None:
        scores = np.linspace(0, 1, len(counts))
        mean = float(np.arange(len(counts)) @ counts / (counts.sum() * (len(counts) - 1)))  # exact
    else:
        mean = float(scores @ counts / counts.sum())
    scores, counts = scores[counts > 0], counts[counts > 0]
    return Estimate(mean, _lowest_plausible(scores, counts), 1 - _lowest_plausible(1 - scores, counts))
