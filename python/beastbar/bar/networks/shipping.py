"""Trains the shipped networks again, to the same bits. `make weights` runs this module.

Its arguments may name the ones wanted, as in ``points-2-large``.
"""

import functools
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace

from beastbar.bar.game import encoding
from beastbar.bar.networks import files
from beastbar.bar.networks.learning import Trainer, recipe_for
from beastbar.bar.networks.network import Fixed, Network
from beastbar.bar.networks.shipped import SHIPPED_RULES, path_of
from beastbar.model.bar.cards import Species
from beastcore.bar.network.compiled import FIRST_ROWS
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
# A large network that solves its endings then has a short last training: its millions of games and its rate.
_LAST_COURSES = {2: (3, 0.0005), 3: (4, 0.001), 4: (3, 0.001)}


def _tidied(trainer: Trainer, weights: Fixed) -> Network:
    """Other sizes of hand begin their training from the one that was learned."""
    hand_sizes = trainer.recipe.shape.split(weights)["rows"][FIRST_ROWS["hand_size"] :][: len(Species)]
    hand_sizes[:] = hand_sizes[trainer.rules.hand_size - 1]
    return Network.of(trainer.rules, trainer.players, trainer.recipe.shape, weights)


@functools.cache
def _after_long_training(name: str, players: int, size: str) -> Network:
    """The network after its long training, which solves only a duel, and always from the same card."""
    rules = SHIPPED_RULES[name]
    recipe = recipe_for(size, encoding.setup(rules, players))
    method = recipe.method._replace(spread=1, solves_from=recipe.method.solves_from if players == 2 else 0)
    steps = recipe.steps_for(_GAMES[size, players][name] * 1_000_000)
    trainer = Trainer(rules, players, replace(recipe, method=method), steps, seed=1)
    state = trainer.state_from(None if name == _FIRST else _after_long_training(_FIRST, players, size))
    weights = trainer.take_steps(state, range(steps), Halt()).array().copy()
    has_moved = recipe.shape.split(state[2])["rows"].any(axis=1)
    recipe.shape.split(weights)["rows"][~has_moved] = 0  # a feature that never came up keeps no noise
    return _tidied(trainer, weights)


def _after_last_course(start: Network) -> Network:
    """Here the start of solving is spread, so that the network favours no seat that `strong` does not."""
    millions, rate = _LAST_COURSES[start.players]
    recipe = replace(recipe_for("large", encoding.setup(start.rules, start.players)), rate=rate)
    trainer = Trainer(start.rules, start.players, recipe, recipe.steps_for(millions * 1_000_000), seed=2)
    trained = trainer.take_steps(trainer.state_from(start), range(trainer.steps), Halt())
    return _tidied(trainer, trained.array().copy())


def _write(size: str, players: int, wanted: list[str]) -> None:
    for name in _GAMES[size, players]:
        path, began = path_of(name, players, size), time.process_time()
        if path.stem in wanted or not wanted:
            network = _after_long_training(name, players, size)
            solves = size == "large" and not network.rules.set_aside
            files.write(path, _after_last_course(network) if solves else network)
            print(f"Wrote {path.name} after {time.process_time() - began:.0f} s", flush=True)


def main() -> None:
    """One process works on each size and number of players."""
    with ProcessPoolExecutor() as pool:
        for chain in [pool.submit(_write, size, players, sys.argv[1:]) for size, players in _GAMES]:
            chain.result()


if __name__ == "__main__":
    main()
