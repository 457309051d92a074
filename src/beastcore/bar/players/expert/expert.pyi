from beastcore.bar.arguments import Weights
from beastcore.bar.players.player import Player
from beastcore.bar.players.search import Search

class Expert(Search):
    def __init__(self, weights: Weights, greedy: Player, effort: int) -> None: ...
