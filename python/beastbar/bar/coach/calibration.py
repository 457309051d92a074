"""From what the expert's search finds to the share of games that is really won between `strong` players."""

import numpy as np

from beastbar.bar.networks.fitting import network_for
from beastbar.bar.networks.network import SMALL
from beastbar.stats.estimates import Estimate, bounded_mean
from beastcore.bar.arguments import Appraisal, Setup

# Among more than two players the search is too hopeful: it looks ahead, and takes it that the others do not.
# benches/fit_calibration.py fits the shares that are won at these findings, by network and number of players.
FOUND = (0, 0.05, 0.2, 0.35, 0.5, 0.7, 0.85, 0.95, 0.999, 1)
_WON = {
    ("large", 2): (0, 0.082, 0.205, 0.379, 0.513, 0.717, 0.9, 0.957, 0.998, 1),
    ("large", 3): (0, 0.071, 0.074, 0.188, 0.365, 0.509, 0.623, 0.703, 0.875, 1),
    ("large", 4): (0, 0.061, 0.093, 0.224, 0.317, 0.471, 0.631, 0.654, 0.941, 1),
    ("small", 2): (0, 0.022, 0.152, 0.301, 0.497, 0.767, 0.872, 0.98, 0.999, 1),
    ("small", 3): (0, 0.054, 0.109, 0.211, 0.35, 0.501, 0.682, 0.759, 0.843, 1),
    ("small", 4): (0, 0.025, 0.098, 0.211, 0.341, 0.497, 0.68, 0.784, 1, 1),
}


def win_share(appraisal: Appraisal, worlds: int, setup: Setup) -> Estimate:
    won = _WON["small" if network_for(setup, "large").shape == SMALL else "large", setup.players]
    found = bounded_mean(worlds, appraisal.total, appraisal.squares)
    low, mean, high = np.interp((found.low, found.mean, found.high), FOUND, won).tolist()
    # Stay within what the worlds showed, so that a sure tie is still half a win.
    kept = min(max(mean, appraisal.lowest), appraisal.highest)
    return Estimate(kept, max(0.0, kept - (mean - low)), min(1.0, kept + (high - mean)))
