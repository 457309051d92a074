from beastcore.bar.players import Player
from beastcore.bar.types import Weights

ROWS_SHAPE: tuple[int, int]
OUTPUTS_SHAPE: tuple[int, int]
FIXED_ONE: int

class Learned(Player):
    def __init__(self, weights: Weights) -> None: ...
