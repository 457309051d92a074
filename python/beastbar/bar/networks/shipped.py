"""The networks that come with the library, and which of them is nearest to some rules."""

import functools
from pathlib import Path

from beastbar.bar.game import encoding
from beastbar.bar.networks import files
from beastbar.bar.networks.network import Network
from beastbar.model.bar.rules import Rules
from beastcore.bar.arguments import Setup

SHIPPED_RULES = {
    "count": Rules(),
    "points": Rules(scoring="points"),
    "advanced": Rules(scoring="points", set_aside=4),
}


def path_of(name: str, players: int, size: str) -> Path:
    """The path at which a shipped network is, or would be."""
    return Path(__file__).with_name("weights") / f"{name}-{players}-{size}.npz"


@functools.cache
def shipped(name: str, players: int, size: str) -> Network:
    """The small one stands in where no large one is shipped."""
    path = path_of(name, players, size)
    return files.read(path if path.exists() else path_of(name, players, "small"))


def _name_for(setup: Setup) -> str | None:
    return next(
        (name for name, rules in SHIPPED_RULES.items() if encoding.setup(rules, setup.players) == setup), None
    )


def is_shipped(setup: Setup) -> bool:
    """Whether a shipped network was trained for just these games."""
    return _name_for(setup) is not None


def nearest_shipped(setup: Setup, size: str) -> Network:
    """The shipped network from which training for these games begins."""
    return shipped(_name_for(setup) or ("count" if setup.by_count else "points"), setup.players, size)
