"""Which weights the learned evaluation plays with. One network is shipped for each of SHIPPED_RULES."""

import functools
from pathlib import Path

import numpy as np

from beastbar.bar.game import encoding
from beastbar.bar.policies.weight_files import SHAPE, Network
from beastbar.model.bar.rules import PRINTED_POINTS, Rules
from beastcore.bar.arguments import Setup, Weights
from beastcore.formulas.arguments import Program

SHIPPED = Path(__file__).with_name("weights.npz")
VERSION = 2
SHIPPED_RULES = {
    "count": Rules(),
    "points": Rules(scoring="points"),
    "advanced": Rules(scoring="points", set_aside=4),
}
_SAME_SCALE: int = Weights._field_defaults["lead_scale"]


@functools.cache
def shipped(name: str, players: int) -> Network:
    with np.load(SHIPPED, allow_pickle=False) as stored:
        if stored["version"] != VERSION or stored["shape"] != SHAPE:
            raise RuntimeError(f"{SHIPPED} holds weights for a network of another shape; run `make weights`")
        arrays = (stored[f"{name}{players}_{part}"] for part in ("rows", "outputs"))
        return Network.of(SHIPPED_RULES[name], players, *arrays)


def _fits(rules: Rules, setup: Setup) -> bool:
    """The size of a hand is one of the network's inputs, so it may differ."""
    return encoding.setup(rules, setup.players)._replace(hand_size=setup.hand_size) == setup


def nearest_shipped(setup: Setup) -> Network:
    name = "count" if setup.by_count else "advanced" if _fits(SHIPPED_RULES["advanced"], setup) else "points"
    return shipped(name, setup.players)


def lead_scale(setup: Setup) -> int:
    """Under custom points, leads are scaled to the total of the printed ones."""
    return (
        _SAME_SCALE
        if setup.by_count
        else round(_SAME_SCALE * sum(PRINTED_POINTS) / max(sum(setup.points), 1))
    )


def weights_for(setup: Setup, network: Network | None = None) -> Weights:
    network = network or nearest_shipped(setup)
    if network.players != setup.players:
        raise ValueError(
            f"these weights were trained for {network.players} players, and cannot play among {setup.players}"
        )
    return Weights(*network.arrays(), lead_scale(setup))


def training_notes(setup: Setup, network: Network | None = None) -> list[str]:
    """A warning if the evaluation was trained for other rules than these."""
    used = network or nearest_shipped(setup)
    if used.players != setup.players or _fits(used.rules, setup):
        return []
    return [f"The learned evaluation was trained for other rules ({used.rules})."]


def reads_network(program: Program) -> bool:
    return any(step.reading and step.reading.name == "learned" for step in program.per_move)
