import numpy as np
from numpy.typing import NDArray

from beastcore.arena.players import Player

class Mixture(Player):
    def __init__(
        self,
        first_branch: NDArray[np.int32],
        branches: NDArray[np.int32],
        bets: NDArray[np.float32],
        swaps: NDArray[np.float32],
    ) -> None: ...
