"""Learns the shipped weights by self-play: `make weights`. The same machine gets the same bits."""

import math
import time
from concurrent.futures import ProcessPoolExecutor

import numpy as np
from numpy.typing import NDArray

from beastbar.bar.game import encoding
from beastbar.bar.policies.weights import SHAPE, SHIPPED, VERSION
from beastbar.model.bar.cards import Species
from beastbar.model.bar.rules import Rules
from beastbar.storage.files import replacing
from beastcore.bar.arguments import Weights
from beastcore.bar.network.evaluation import FIXED_ONE, OUTPUTS_SHAPE, ROWS_SHAPE
from beastcore.bar.players.learned import Learned
from beastcore.bar.self_play import learn

STEPS = {2: 40_000, 4: 11_000, 3: 10_000}  # by players
GAMES_A_STEP = 256
LEARNING_RATE = 0.004  # falls in a line to 0
MOMENTUM, SQUARES_MOMENTUM = 0.9, 0.995  # Adam's
EXPLORATION = 0.08  # the share of random moves; falls to a quarter of this
TRACE = 0.5
OTHER_HAND_SIZE_EVERY = 10
WEIGHT_LIMIT = 4  # keeps the fixed-point sums in range
_ROW_WEIGHTS = math.prod(ROWS_SHAPE)


def _rounded(weights: NDArray[np.float32]) -> Weights:
    fixed = np.rint(weights * FIXED_ONE).astype(np.int16)
    return Weights(fixed[:_ROW_WEIGHTS].reshape(ROWS_SHAPE), fixed[_ROW_WEIGHTS:].reshape(OUTPUTS_SHAPE))


def _first_weights(rng: np.random.Generator) -> NDArray[np.float32]:
    rows = rng.normal(0.015, 0.05, ROWS_SHAPE)
    outputs = np.tile(rng.normal(0, 0.3, OUTPUTS_SHAPE[1]), OUTPUTS_SHAPE[0])
    return np.concatenate([rows.ravel(), outputs]).astype(np.float32)


def train(scoring: str, players: int, steps: int) -> Weights:
    rng = np.random.default_rng([players, scoring == "points"])
    weights = _first_weights(rng)
    gradient, mean, squares = (np.zeros_like(weights) for _ in range(3))
    for step in range(1, steps + 1):
        left = 1 - step / (steps + 1)
        hand_size = 4 if step % OTHER_HAND_SIZE_EVERY else int(rng.integers(1, len(Species) + 1))
        setup = encoding.setup(Rules(scoring=scoring, hand_size=hand_size), players)
        seed, exploration = int(rng.integers(2**63)), EXPLORATION * (1 + 3 * left) / 4
        # Not quite 0: averages of rare features would decay to subnormal floats, which are slow.
        gradient.fill(1e-15)
        learn(gradient, weights, Learned(_rounded(weights)), setup, seed, GAMES_A_STEP, exploration, TRACE)
        mean += (1 - MOMENTUM) * (gradient - mean)
        squares += (1 - SQUARES_MOMENTUM) * (gradient * gradient - squares)
        warm_up = math.sqrt(1 - SQUARES_MOMENTUM**step) / (1 - MOMENTUM**step)
        weights -= LEARNING_RATE * left * warm_up * mean / (np.sqrt(squares) + 1e-3)
        weights.clip(-WEIGHT_LIMIT, WEIGHT_LIMIT, out=weights)
    return _rounded(weights)


def main() -> None:
    began, arrays = time.perf_counter(), {"version": np.array(VERSION), "shape": np.array(SHAPE)}
    with ProcessPoolExecutor() as pool:
        futures = {
            f"{scoring}{players}": pool.submit(train, scoring, players, steps)
            for players, steps in STEPS.items()
            for scoring in ("count", "points")
        }
        for name, future in futures.items():
            arrays[f"{name}_rows"], arrays[f"{name}_outputs"], _ = future.result()
            print(f"{name} after {time.perf_counter() - began:.0f} s", flush=True)
    with replacing(SHIPPED) as draft, draft.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, **arrays)


if __name__ == "__main__":
    main()
