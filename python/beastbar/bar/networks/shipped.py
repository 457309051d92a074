"""The networks that come with the library, and which of them is nearest to some rules."""

import functools
from pathlib import Path

from beastbar.bar.game import encoding
from beastbar.bar.networks import files
from beastbar.bar.networks.network import Network
from beastbar.model.bar.rules import Rules
from beastcore.bar.arguments import Setup, Weights

SHIPPED_RULES = {
    "count": Rules(),
    "points": Rules(scoring="points"),
    "advanced": Rules(scoring="points", set_aside=4),
}


def path_of(name: str, players: int, size: str) -> Path:
    """Where a shipped network is, or would be."""
    return Path(__file__).with_name("weights") / f"{name}-{players}-{size}.npz"


@functools.cache
def shipped(name: str, players: int, size: str) -> Network:
    """The small one stands in where no large one is shipped."""
    path = path_of(name, players, size)
    return files.read(path if path.exists() else path_of(name, players, "small"))


def _fits(rules: Rules, setup: Setup) -> bool:
    """The size of a hand is one of the network's inputs, so it may differ."""
    return encoding.setup(rules, setup.players)._replace(hand_size=setup.hand_size) == setup


def nearest_shipped(setup: Setup, size: str = "small") -> Network:
    name = "count" if setup.by_count else "advanced" if _fits(SHIPPED_RULES["advanced"], setup) else "points"
    return shipped(name, setup.players, size)


def weights_for(setup: Setup, network: Network | None = None, size: str = "small") -> Weights:
    return (network or nearest_shipped(setup, size)).for_core(setup)


def training_notes(setup: Setup, network: Network | None = None) -> list[str]:
    """A warning if the evaluation was trained for other rules than these."""
    used = network or nearest_shipped(setup)
    if used.players != setup.players or _fits(used.rules, setup):
        return []
    return [f"The learned evaluation was trained for other rules ({used.rules})."]
