import numpy as np
from numpy.typing import NDArray

from beastcore.bar.learned import Learned
from beastcore.bar.types import Setup

def learn(
    gradient: NDArray[np.float32],
    weights: NDArray[np.float32],
    player: Learned,
    numbers: Setup,
    seed: int,
    games: int,
    exploration: float,
    trace: float,
) -> None: ...
