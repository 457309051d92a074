from beastcore.bar.arguments import Weights
from beastcore.bar.players.player import Player

class Learned(Player):
    def __init__(self, weights: Weights) -> None: ...
