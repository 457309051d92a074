"""Learns a network by temporal-difference self-play. A seed gives the same weights on every machine."""

import math
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from beastbar.bar.game import encoding
from beastbar.bar.game.endings import solved_from
from beastbar.bar.networks.network import LARGE, LARGE_AMONG_MORE, SMALL, Network, Shape, core_weights
from beastbar.model.bar.rules import Rules
from beastcore.bar.arguments import Method, Setup
from beastcore.bar.games.compiled import SelfPlay
from beastcore.bar.network.compiled import FIXED_ONE, Learner
from beastcore.support.halt import Halt

# Three rows: the weights, and Adam's averages of the gradient and of its square.
State: TypeAlias = NDArray[np.float32]

SIZES = ("small", "large")
_PARTS = 2  # a step has so many parts, which can be played at the same time
_DUELS_A_PART = 128
_MOMENTUM, _SQUARES_MOMENTUM = 0.9, 0.995  # Adam's
_LESSON_WORK = 6  # learning from a move takes as long as weighing so many
_WARM_UP_STEPS = 50  # Adam's averages need this long to mean something.


@dataclass(frozen=True)
class Recipe:
    """How a network of one size is trained."""

    shape: Shape
    games_a_part: int
    rate: float  # the learning rate, which falls in a line to 0
    decay: float  # the decay of the weights, for each unit of that rate
    method: Method

    @property
    def games_a_step(self) -> int:
        """The games of all parts of a step."""
        return _PARTS * self.games_a_part

    def steps_for(self, games: int) -> int:
        """The fewest steps that hold so many games."""
        return math.ceil(games / self.games_a_step)


def recipe_for(size: str, setup: Setup) -> Recipe:
    """A step has about as many moves among any number of players."""
    games = _DUELS_A_PART * 2 // setup.players
    if size == "small":
        return Recipe(SMALL, games, 0.004, 0.0, Method(0.3, 0.02, 0.5, 0.0))
    # A large network learns from endings that are solved as `strong` solves them.
    solving = {"solves_from": solved_from(setup), "spread": setup.players, "plays_on_every": 4}
    if setup.players == 2:
        return Recipe(LARGE, games, 0.003, 0.01, Method(0.4, 0.01, 0.55, 0.0002, **solving))
    return Recipe(LARGE_AMONG_MORE, games, 0.0025, 0.01, Method(0.4, 0.01, 0.65, 0.0002, **solving))


def games_for(setup: Setup, work: int) -> int:
    """The number of games that does so much work under any rules, in millions of moves weighed."""
    return work * 1_000_000 // (setup.players * setup.deck_size * (setup.hand_size + _LESSON_WORK))


def _state_with(weights: NDArray[np.floating]) -> State:
    return np.array([weights, np.zeros_like(weights), np.zeros_like(weights)], np.float32)


def _random_state(shape: Shape, seed: int) -> State:
    """The later layers begin alike in all phases of the game."""
    bits = np.random.PCG64(seed)  # unlike a Generator's methods, its raw stream never changes

    def around_zero(reach: float, *sizes: int) -> NDArray[np.float64]:
        fractions: NDArray[np.float64] = (bits.random_raw(sizes) >> 40) / (1 << 24)
        return reach * (2 * fractions - 1)

    rows, hidden, outputs = shape.layers().values()
    layers = (
        0.015 + around_zero(0.087, *rows),
        np.broadcast_to(around_zero(3.5 / math.sqrt(hidden[1]), *hidden[1:]), hidden),
        np.broadcast_to(around_zero(3.5 / math.sqrt(outputs[1]), outputs[1]), outputs),
    )
    return _state_with(np.concatenate([layer.ravel() for layer in layers]))


@dataclass(frozen=True)
class Trainer:
    """Trains one network. Its fields and the first weights decide the result."""

    rules: Rules
    players: int
    recipe: Recipe
    steps: int
    seed: int

    @property
    def setup(self) -> Setup:
        """The setup of the training games."""
        return encoding.setup(self.rules, self.players)

    def state_from(self, start: Network | None) -> State:
        """The first state. It is random unless `start` has the recipe's shape."""
        if start is None or start.shape != self.recipe.shape:
            return _random_state(self.recipe.shape, self.seed)
        return _state_with(start.array() / FIXED_ONE)

    def take_steps(
        self,
        state: State,
        steps: range,
        halt: Halt,
        threads: int = 1,
        report: Callable[[int], object] | None = None,
    ) -> Network:
        """Change the state in place, and return the network as it then stands. Steps count from 0."""
        recipe, rounded = self.recipe, np.zeros(self.recipe.shape.size(), np.int16)
        learner = Learner(
            state, rounded, core_weights(recipe.shape, rounded, self.setup), self.players, _PARTS
        )
        self_play = SelfPlay(learner, self.setup)

        def play(step: int, part: int) -> None:
            first = step * recipe.games_a_step + part * recipe.games_a_part
            self_play.play(part, recipe.method, self.seed, first, first + recipe.games_a_part, halt)

        with ThreadPoolExecutor(_PARTS - 1) as helpers:
            for step in steps:
                helped = [helpers.submit(play, step, part) for part in range(1, min(threads, _PARTS))]
                for part in (0, *range(1 + len(helped), _PARTS)):
                    play(step, part)
                for future in helped:
                    future.result()
                rate = recipe.rate * min(1, (step + 1) / _WARM_UP_STEPS) * (1 - step / self.steps)
                learner.step(rate, _MOMENTUM, _SQUARES_MOMENTUM, recipe.decay)
                if report:
                    report(step + 1)
        return Network.of(self.rules, self.players, recipe.shape, rounded)
