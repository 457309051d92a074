import numpy as np
from numpy.typing import NDArray

from beastcore.bar.arguments import Weights

FEATURE_COUNT: int
TURNS: int
FIXED_ONE: int
MOST_SUMS: int
MOST_UNITS: int
FIRST_ROWS: dict[str, int]

WEIGHT_LIMIT: int

class Learner:
    def __init__(
        self,
        state: NDArray[np.float32],
        rounded: NDArray[np.int16],
        weights: Weights,
        players: int,
        parts: int,
    ) -> None: ...
    def step(self, rate: float, momentum: float, squares_momentum: float, decay: float) -> None: ...
