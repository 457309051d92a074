"""A network: its shape, its weights, and what they were learned for."""

import hashlib
import math
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from beastbar.model.bar.own_animals import in_words
from beastbar.model.bar.rules import PRINTED_POINTS, Rules, own_animals_of
from beastcore.bar.arguments import Setup, Weights
from beastcore.bar.network.compiled import FEATURE_COUNT, TURNS

Fixed: TypeAlias = NDArray[np.int16]
_SAME_SCALE: int = Weights._field_defaults["lead_scale"]


class Shape(NamedTuple):
    """The sizes of the layers that the core's network/layers.pxd describes."""

    sums: int
    units: int = 0
    phases: int = 1

    def layers(self) -> dict[str, tuple[int, ...]]:
        """The shape of each layer's array, in the order in which the weights are kept."""
        products = self.sums // 2
        return {
            "rows": (FEATURE_COUNT, self.sums),
            "hidden": (self.phases, products, self.units),
            "outputs": (TURNS, products + self.units),
        }

    def size(self) -> int:
        """The number of weights."""
        return sum(map(math.prod, self.layers().values()))

    def split(self, weights: NDArray[Any]) -> dict[str, NDArray[Any]]:
        """Views of all weights, layer by layer."""
        layers = self.layers()
        parts = np.split(weights, np.cumsum([math.prod(shape) for shape in layers.values()])[:-1])
        return {name: part.reshape(layers[name]) for name, part in zip(layers, parts, strict=True)}


SMALL = Shape(sums=96)
LARGE = Shape(sums=480, units=32, phases=12)
LARGE_AMONG_MORE = Shape(sums=288, units=32, phases=12)  # Longer games need a cheaper network.


@dataclass(frozen=True, repr=False)
class Network:
    """A network keeps its weights as bytes, so that it can be a key."""

    rules: Rules
    players: int
    shape: Shape
    weights: bytes

    @staticmethod
    def of(rules: Rules, players: int, shape: Shape, weights: Fixed) -> "Network":
        """Make a network from all of its weights in one array."""
        return Network(rules, players, shape, weights.astype("<i2").tobytes())

    def array(self) -> Fixed:
        """All weights in one array."""
        return np.frombuffer(self.weights, "<i2").astype(np.int16, copy=False)

    def digest(self) -> str:
        """A short name that tells these weights from others."""
        return hashlib.sha256(self.weights).hexdigest()[:16]

    def __str__(self) -> str:
        return f"{self.digest()} ({self.shape.sums} sums, for {self.players} players and {self.rules})"

    def for_core(self, setup: Setup) -> Weights:
        """Raises ValueError if it was trained for another number of players, or with other own animals."""
        if self.players != setup.players:
            raise ValueError(
                f"these weights were trained for {self.players} players, "
                f"and cannot play among {setup.players}"
            )
        if self.rules.animals and own_animals_of(self.rules) != setup.deck:
            raise ValueError(
                f"these weights were trained with {in_words(self.rules.animals)}, and need rules with just "
                "those own animals, as they were then; give them, or train again"
            )
        return core_weights(self.shape, self.array(), setup)


def core_weights(shape: Shape, weights: Fixed, setup: Setup) -> Weights:
    """The weights as the core takes them. Under custom points, leads are scaled to the printed total."""
    scale = 1 if setup.by_count else sum(PRINTED_POINTS) / max(sum(setup.points), 1)
    return Weights(**shape.split(weights), lead_scale=round(_SAME_SCALE * scale))
