from beastcore.bar.arguments import Weights
from beastcore.bar.players.player import Player

class TreeSearch(Player):
    def __init__(self, weights: Weights, iterations: int) -> None: ...
