"""Learns the evaluation by temporal-difference self-play. `make weights` runs this module."""

import functools
import math
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from beastbar.bar.game import encoding
from beastbar.bar.policies.weight_files import SHAPE, WEIGHT_LIMIT, Network
from beastbar.bar.policies.weights import SHIPPED, SHIPPED_RULES, VERSION, lead_scale
from beastbar.model.bar.cards import Species
from beastbar.model.bar.rules import Rules
from beastbar.storage.files import replacing
from beastcore.bar.arguments import Setup, Weights
from beastcore.bar.network.evaluation import FIXED_ONE, OUTPUTS_SHAPE, ROWS_SHAPE
from beastcore.bar.players.learned import Learned
from beastcore.bar.self_play import learn

Floats: TypeAlias = NDArray[np.float32]

STEPS = {2: 40_000, 4: 11_000, 3: 10_000}  # of the shipped networks, by players
GAMES_A_STEP = 256
LEARNING_RATE = 0.004  # falls in a line to 0
MOMENTUM, SQUARES_MOMENTUM = 0.9, 0.995  # Adam's
EXPLORATION = 0.08  # the share of random moves; falls to a quarter of this
TRACE = 0.5
OTHER_HAND_SIZE_EVERY = 10
_ROW_WEIGHTS = math.prod(ROWS_SHAPE)


def rounded(weights: Floats) -> tuple[NDArray[np.int16], NDArray[np.int16]]:
    fixed = np.rint(weights * FIXED_ONE).astype(np.int16)
    return fixed[:_ROW_WEIGHTS].reshape(ROWS_SHAPE), fixed[_ROW_WEIGHTS:].reshape(OUTPUTS_SHAPE)


def _gradient(weights: Floats, setup: Setup, exploration: float, seed: int) -> Floats:
    # Not quite 0: averages of rare features would decay to subnormal floats, which are slow.
    gradient, player = np.full_like(weights, 1e-15), Learned(Weights(*rounded(weights), lead_scale(setup)))
    learn(gradient, weights, player, setup, seed, GAMES_A_STEP, exploration, TRACE)
    return gradient


@dataclass
class Learner:
    """The rows of `state` are the weights, and Adam's averages of the gradient and of its square."""

    rules: Rules
    players: int
    steps: int
    state: Floats

    @staticmethod
    def improving(network: Network, rules: Rules, steps: int) -> "Learner":
        weights = np.concatenate([part.ravel() for part in network.arrays()]) / FIXED_ONE
        return Learner(
            rules, network.players, steps, np.array([weights, 0 * weights, 0 * weights], np.float32)
        )

    def take_step(
        self,
        step: int,
        rng: np.random.Generator,
        parts: int = 1,
        map_parts: Callable[..., Iterable[Any]] = map,
    ) -> None:
        """Steps count from 1. Each part is GAMES_A_STEP games."""
        (weights, mean, squares), left, rules = self.state, 1 - step / (self.steps + 1), self.rules
        if step % OTHER_HAND_SIZE_EVERY == 0:
            rules = replace(rules, hand_size=int(rng.integers(1, len(Species) + 1)))
        play = functools.partial(
            _gradient, weights, encoding.setup(rules, self.players), EXPLORATION * (1 + 3 * left) / 4
        )
        gradient = functools.reduce(np.add, map_parts(play, [int(rng.integers(2**63)) for _ in range(parts)]))
        mean += (1 - MOMENTUM) * (gradient - mean)
        squares += (1 - SQUARES_MOMENTUM) * (gradient * gradient - squares)
        warm_up = math.sqrt(1 - SQUARES_MOMENTUM**step) / (1 - MOMENTUM**step)
        weights -= LEARNING_RATE * left * warm_up * mean / (np.sqrt(squares) + 1e-3)
        weights.clip(-WEIGHT_LIMIT, WEIGHT_LIMIT, out=weights)

    def finish(self, rng: np.random.Generator) -> Network:
        for step in range(1, self.steps + 1):
            self.take_step(step, rng)
        return Network.of(self.rules, self.players, *rounded(self.state[0]))


def from_nothing(scoring: str, players: int, steps: int) -> Network:
    rng = np.random.default_rng([players, scoring == "points"])
    rows = rng.normal(0.015, 0.05, ROWS_SHAPE)
    outputs = np.tile(rng.normal(0, 0.3, OUTPUTS_SHAPE[1]), OUTPUTS_SHAPE[0])
    weights = np.concatenate([rows.ravel(), outputs])
    state = np.array([weights, 0 * weights, 0 * weights], np.float32)
    return Learner(SHIPPED_RULES[scoring], players, steps, state).finish(rng)


def for_the_advanced_game(points: Network) -> Network:
    learner = Learner.improving(points, SHIPPED_RULES["advanced"], STEPS[points.players] // 2)
    return learner.finish(np.random.default_rng(points.players))


def write_shipped(networks: Iterable[Network]) -> None:
    arrays: dict[str, Any] = {"version": VERSION, "shape": SHAPE}
    for network in networks:
        (name,) = (name for name, rules in SHIPPED_RULES.items() if rules == network.rules)
        arrays[f"{name}{network.players}_rows"], arrays[f"{name}{network.players}_outputs"] = network.arrays()
    with replacing(SHIPPED) as draft, draft.open("wb") as file:
        np.savez_compressed(file, **arrays)


def main() -> None:
    began = time.perf_counter()
    with ProcessPoolExecutor() as pool:
        count, points = (
            pool.map(from_nothing, [scoring] * len(STEPS), STEPS, STEPS.values())
            for scoring in ("count", "points")
        )
        by_points = list(points)
        write_shipped([*count, *by_points, *pool.map(for_the_advanced_game, by_points)])
    print(f"Wrote {SHIPPED} after {time.perf_counter() - began:.0f} s")


if __name__ == "__main__":
    main()
