from beastcore.bar.arguments import Weights
from beastcore.bar.players.player import Player

ROWS_SHAPE: tuple[int, int]
OUTPUTS_SHAPE: tuple[int, int]
FIXED_ONE: int
LAYOUT: tuple[int, ...]

class Learned(Player):
    def __init__(self, weights: Weights) -> None: ...
