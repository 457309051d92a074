"""The shipped weights of the learned evaluation: one network for each scoring and number of players."""

import functools
from pathlib import Path

from beastbar.model.bar.rules import PRINTED_POINTS
from beastcore.bar.arguments import Setup, Weights

SHIPPED = Path(__file__).with_name("weights.npz")
VERSION = 1


@functools.cache
def _network(name: str) -> Weights:
    import numpy as np

    with np.load(SHIPPED, allow_pickle=False) as stored:
        if stored["version"] != VERSION:
            raise RuntimeError(
                f"{SHIPPED} has version {stored['version']}, not {VERSION}; run `make weights`"
            )
        return Weights(stored[f"{name}_rows"], stored[f"{name}_outputs"])


def weights_for(setup: Setup) -> Weights:
    """Custom points use the network for the printed ones, with leads scaled to match."""
    if setup.bonus:
        return _network(f"count{setup.players}")
    scale = round(256 * sum(PRINTED_POINTS) / max(sum(setup.points), 1))
    return _network(f"points{setup.players}")._replace(lead_scale=scale)
