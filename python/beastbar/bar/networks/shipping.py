"""Trains the shipped networks again, to the same bits. `make weights` runs this module.

Its arguments may name the ones wanted, as in ``points-2-large``.
"""

import sys
import time
from concurrent.futures import ProcessPoolExecutor

from beastbar.bar.game import encoding
from beastbar.bar.networks import files
from beastbar.bar.networks.learning import Course, recipe_for
from beastbar.bar.networks.network import Network
from beastbar.bar.networks.shipped import SHIPPED_RULES, path_of
from beastbar.model.bar.cards import Species
from beastcore.bar.network.evaluation import FIRST_ROWS
from beastcore.support.halt import Halt

_FIRST = "points"  # it learns from nothing, and those for the other rules go on from it
# Millions of games, by size and number of players, in the order of the work that they take.
_GAMES = {
    ("large", 2): {"points": 60, "count": 20, "advanced": 8},
    ("large", 4): {"points": 8, "count": 4, "advanced": 3},
    ("large", 3): {"points": 10, "count": 5, "advanced": 3},
    ("small", 4): {"points": 5, "count": 3, "advanced": 2},
    ("small", 3): {"points": 5, "count": 3, "advanced": 2},
    ("small", 2): {"points": 10, "count": 8, "advanced": 5},
}


def _trained(name: str, players: int, size: str) -> Network:
    rules = SHIPPED_RULES[name]
    recipe = recipe_for(size, encoding.setup(rules, players))
    course = Course(rules, players, recipe, recipe.steps_for(_GAMES[size, players][name] * 1_000_000), seed=1)
    state = course.state_from(None if name == _FIRST else files.read(path_of(_FIRST, players, size)))
    weights = course.take_steps(state, range(course.steps), Halt()).array().copy()
    rows, moved = recipe.shape.split(weights)["rows"], recipe.shape.split(state[2])["rows"].any(axis=1)
    # A feature that never came up keeps no noise. Other sizes of hand begin their training from this one.
    rows[~moved] = 0
    hand_sizes = rows[FIRST_ROWS["hand_size"] :][: len(Species)]
    hand_sizes[:] = hand_sizes[rules.hand_size - 1]
    return Network.of(rules, players, recipe.shape, weights)


def _write(size: str, players: int, wanted: list[str]) -> None:
    for name in _GAMES[size, players]:
        path, began = path_of(name, players, size), time.process_time()
        if path.stem in wanted or not wanted:
            files.write(path, _trained(name, players, size))
            print(f"Wrote {path.name} after {time.process_time() - began:.0f} s", flush=True)


def main() -> None:
    """One process works on each size and number of players."""
    with ProcessPoolExecutor() as pool:
        for chain in [pool.submit(_write, size, players, sys.argv[1:]) for size, players in _GAMES]:
            chain.result()


if __name__ == "__main__":
    main()
