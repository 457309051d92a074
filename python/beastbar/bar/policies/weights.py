"""The shipped weights of the learned evaluation: one network for each scoring and number of players."""

import functools
import hashlib
from pathlib import Path

from beastbar.model.bar.rules import PRINTED_POINTS
from beastcore.bar.arguments import Setup, Weights
from beastcore.bar.network.evaluation import LAYOUT

SHIPPED = Path(__file__).with_name("weights.npz")
VERSION = 2
# Weights mean nothing to a network of another shape, so their file names the one that they were learned for.
SHAPE = hashlib.sha256(repr(LAYOUT).encode()).hexdigest()[:16]
_SAME_SCALE = Weights._field_defaults["lead_scale"]


@functools.cache
def _network(name: str) -> Weights:
    import numpy as np

    with np.load(SHIPPED, allow_pickle=False) as stored:
        if stored["version"] != VERSION or stored["shape"] != SHAPE:
            raise RuntimeError(f"{SHIPPED} holds weights for a network of another shape; run `make weights`")
        return Weights(stored[f"{name}_rows"], stored[f"{name}_outputs"])


def weights_for(setup: Setup) -> Weights:
    """Custom points use the network for the printed ones, with leads scaled to match."""
    if setup.by_count:
        return _network(f"count{setup.players}")
    scale = round(_SAME_SCALE * sum(PRINTED_POINTS) / max(sum(setup.points), 1))
    return _network(f"points{setup.players}")._replace(lead_scale=scale)
