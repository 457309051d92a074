"""One NumPy generator that is seeded again for each move, since a new one takes longer than most policies."""

from typing import Any

import numpy as np
from numpy.random.bit_generator import ISpawnableSeedSequence


class _Seeds(ISpawnableSeedSequence):
    """Makes the children of `rng.spawn` depend on the current key alone, too."""

    key = spawned = 0

    def generate_state(self, n_words: int, dtype: Any = np.uint32) -> Any:
        return np.random.SeedSequence(self.key).generate_state(n_words, dtype)

    def spawn(self, n_children: int) -> Any:
        children = np.random.SeedSequence(self.key, n_children_spawned=self.spawned).spawn(n_children)
        self.spawned += n_children
        return children


class Reseeded:
    def __init__(self) -> None:
        self._seeds = _Seeds()
        self._bits = np.random.PCG64(self._seeds)  # type: ignore[arg-type]  # its stub is too narrow
        self._generator, self._state = np.random.Generator(self._bits), self._bits.state

    def with_key(self, key: int) -> np.random.Generator:
        """The generator, whose numbers now depend on the key alone. A key is 64 well-mixed bits."""
        self._seeds.key, self._seeds.spawned = key, 0
        self._state["state"]["state"] = key
        self._bits.state = self._state
        return self._generator
