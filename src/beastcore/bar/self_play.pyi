import numpy as np
from numpy.typing import NDArray

from beastcore.bar.arguments import Setup
from beastcore.bar.players.learned import Learned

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
