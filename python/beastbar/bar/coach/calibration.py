"""From what the expert's search finds to the share of games that is really won between experts."""

import numpy as np

from beastbar.stats.estimates import Estimate, bounded_mean
from beastcore.bar.arguments import Appraisal

# In a duel, experts hold a lead better than the player that the evaluation learned from. Among more players
# the search is too hopeful: it looks ahead, and takes it that the others do not.
# benches/fit_calibration.py fits the shares that are won at these findings, by number of players.
FOUND = (0, 0.05, 0.2, 0.35, 0.5, 0.7, 0.85, 0.95, 0.999, 1)
_WON = {
    2: (0, 0.01, 0.10, 0.27, 0.50, 0.79, 0.94, 0.99, 0.9999, 1),
    3: (0, 0.03, 0.11, 0.22, 0.34, 0.45, 0.51, 0.55, 0.75, 1),
    4: (0, 0.04, 0.13, 0.21, 0.30, 0.41, 0.48, 0.55, 0.80, 1),
}


def win_share(appraisal: Appraisal, worlds: int, players: int) -> Estimate:
    found = bounded_mean(worlds, appraisal.total, appraisal.squares)
    low, mean, high = np.interp((found.low, found.mean, found.high), FOUND, _WON[players]).tolist()
    # Stay within what the worlds showed, so that a sure tie is still half a win.
    kept = min(max(mean, appraisal.lowest), appraisal.highest)
    return Estimate(kept, max(0.0, kept - (mean - low)), min(1.0, kept + (high - mean)))
