"""Bradley-Terry strengths in log odds, with intervals from the profile of the likelihood.

An interval of so many standard errors fails in a lopsided field: one lucky win makes a gap look both smaller
and better known. The likelihood falls off slowly on the side of the larger gap, so its profile does not.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from beastbar.stats.estimates import Estimate, student_t

Floats = NDArray[np.float64]

# After a clean sweep nothing bounds a gap. An interval then ends at this distance, so that it stays a number.
FURTHEST = math.log(1e6)
_MOST_STEPS = 200
_LONGEST_STEP = 2.0
_NO_GAIN = 1e-11
_RIDGE = 1e-13  # keeps Newton's equations solvable where the likelihood is flat


@dataclass(frozen=True)
class _Matches:
    design: Floats  # by match and entrant: 1 for the one whose score it is, and -1 for its opponents
    scores: Floats
    players: int

    def _log_odds(self, strengths: Floats) -> Floats:
        return self.design @ strengths - math.log(self.players - 1)

    def loss(self, strengths: Floats) -> float:
        """Minus the log likelihood of a deal."""
        log_odds = self._log_odds(strengths)
        return float(np.sum(np.logaddexp(0, log_odds) - self.scores * log_odds))

    def derivatives(self, strengths: Floats) -> tuple[Floats, Floats]:
        """The gradient and the Hessian of the loss."""
        expected = np.exp(-np.logaddexp(0, -self._log_odds(strengths)))
        weighted = self.design * (expected * (1 - expected))[:, None]
        return self.design.T @ (expected - self.scores), self.design.T @ weighted

    def fit(self, strengths: Floats, free: Floats) -> Floats:
        """The best strengths that can be reached from these along the columns of `free`."""
        ridge = _RIDGE * np.eye(free.shape[1])
        for _ in range(_MOST_STEPS if free.size else 0):
            gradient, hessian = self.derivatives(strengths)
            step = -free @ np.linalg.solve(free.T @ hessian @ free + ridge, free.T @ gradient)
            # A long step is cut to a length at which the loss is sure to fall.
            length = float(np.ptp(step))
            strengths = strengths + step * (math.log1p(length) / length if length else 1)
            if -gradient @ step < _NO_GAIN:
                break
        return strengths


def _directions(entrants: int, fixed: int | None = None) -> Floats:
    """The ways in which strengths can change while their mean, and that of one entrant, stay as they are."""
    first, *rest = (entrant for entrant in range(entrants) if entrant != fixed)
    unit = np.eye(entrants)
    return unit[:, rest] - unit[:, [first]]


def _reach(matches: _Matches, start: Floats, entrant: int, guess: float, most_loss: float) -> float:
    """How far an entrant's strength can go on the side of `guess`, with the others fitted to suit it."""
    entrants = len(start)
    outwards = math.copysign(1, guess) * (entrants * np.eye(entrants)[entrant] - 1) / (entrants - 1)
    free, strengths = _directions(entrants, entrant), start
    distance, step = 0.0, min(abs(guess), _LONGEST_STEP)
    for _ in range(_MOST_STEPS):
        distance += step
        strengths = matches.fit(strengths + step * outwards, free)
        slope = float(matches.derivatives(strengths)[0] @ outwards)
        step = (most_loss - matches.loss(strengths)) / slope if slope > 0 else _LONGEST_STEP
        step = min(max(step, -distance), _LONGEST_STEP, FURTHEST - distance)
        if abs(step) < 1e-4 * abs(guess):
            break
    return distance + step


def ratings(
    pairs: Sequence[tuple[int, int]], players: int, deals: int, sums: Floats, products: Floats
) -> list[Estimate]:
    """From each pair's sum of scores over the same deals, and the sums of their products. The mean is 0."""
    entrants = 1 + max(map(max, pairs))
    design = np.array([np.eye(entrants)[one] - np.eye(entrants)[other] for one, other in pairs])
    # One imagined deal, won with an even chance, keeps the ratings finite after a clean sweep.
    even = 1 / players
    padded = _Matches(design, (sums + even) / (deals + 1), players)
    second_moments = (products + even**2 + even * (1 - even) * np.eye(len(pairs))) / (deals + 1)
    covariance = (second_moments - np.outer(padded.scores, padded.scores)) / deals
    strengths = padded.fit(np.zeros(entrants), _directions(entrants))

    # Only differences of strengths are known. Adding a constant pins their mean at 0.
    information = padded.derivatives(strengths)[1]
    response = np.linalg.solve(information + 1, design.T)
    # The sandwich allows for shared deals and for ties, of which the likelihood knows nothing.
    margins = student_t(deals) * np.sqrt(np.diag(response @ covariance @ response.T))
    allowances = margins**2 / np.diag(np.linalg.inv(information + 1) - 1 / entrants**2) / 2

    # The imagined deal pulls the ratings together, so the intervals do without it.
    played = _Matches(design, sums / deals, players)
    least_loss = played.loss(played.fit(strengths, _directions(entrants)))
    estimates = []
    for entrant, mean in enumerate(strengths.tolist()):
        margin, most_loss = float(margins[entrant]), least_loss + float(allowances[entrant])
        down, up = (_reach(played, strengths, entrant, guess, most_loss) for guess in (-margin, margin))
        estimates.append(Estimate(mean, mean - down, mean + up))
    return estimates
