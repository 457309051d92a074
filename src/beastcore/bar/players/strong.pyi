from beastcore.bar.arguments import Weights
from beastcore.bar.players.player import Player

class Strong(Player):
    def __init__(self, weights: Weights, margin: float, ending: int) -> None: ...
