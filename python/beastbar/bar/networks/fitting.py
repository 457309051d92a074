"""The network that fits some rules: a shipped one, or else one that is trained when it is first needed."""

import functools
import hashlib

from beastbar._version import __version__
from beastbar.bar.game import encoding
from beastbar.bar.networks import cache, learning
from beastbar.bar.networks.learning import Course
from beastbar.bar.networks.network import Network
from beastbar.bar.networks.shipped import is_shipped, nearest_shipped
from beastbar.display.waiting import waiting
from beastbar.runs.cores import usable_cores
from beastbar.runs.supplies import from_caller
from beastcore.bar.arguments import Setup
from beastcore.support.halt import Halt

WORK = 480  # see `learning.games_for`


@functools.lru_cache(maxsize=64)
def _trained(setup: Setup) -> Network:
    recipe, start = learning.recipe_for("small", setup), nearest_shipped(setup, "small")
    steps = recipe.steps_for(learning.games_for(setup, WORK))
    course = Course(encoding.rules_of(setup), setup.players, recipe, steps, seed=0)

    def train() -> Network:
        with waiting(
            f"Training a network, once, for {setup.players} players and {course.rules}", steps
        ) as report:
            return course.take_steps(course.state_from(start), range(steps), Halt(), usable_cores(), report)

    origin = (__version__, course, start.digest(), encoding.deck_in(setup).digest)
    key = hashlib.sha256(repr(origin).encode()).hexdigest()[:16]
    return cache.kept_or_trained(key, train)


def network_for(setup: Setup, size: str) -> Network:
    """The size is the one wanted. Under rules that have no shipped network, every player gets a small one."""
    return nearest_shipped(setup, size) if is_shipped(setup) else from_caller(_trained, setup)
