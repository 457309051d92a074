import numpy as np
from numpy.typing import NDArray

from beastcore.bar.players.formula import Formula
from beastcore.bar.players.player import Player

class Habit(Player):
    def __init__(self, lines: Formula, closer: Player) -> None: ...
    def mark_moves(self, marks: NDArray[np.float32], observations: NDArray[np.uint8], seed: int) -> None: ...
