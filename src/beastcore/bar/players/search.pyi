from beastcore.bar.arguments import Weights
from beastcore.bar.players.player import Player

class Search(Player):
    def __init__(self, weights: Weights, worlds: int, depth: int) -> None: ...
