import numpy as np
from numpy.typing import NDArray

from beastcore.bar.arguments import Sight
from beastcore.bar.players.expert.expert import Expert
from beastcore.bar.players.player import Player

class Master(Player):
    def __init__(self, expert: Expert, effort: int) -> None: ...
    def hand_weights(self, seen: Sight) -> NDArray[np.float32]: ...
    def appraise(self, seen: Sight) -> dict[int, tuple[float, float]] | None: ...
