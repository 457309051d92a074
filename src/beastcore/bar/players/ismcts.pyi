from beastcore.bar.arguments import Weights
from beastcore.bar.players.learned import Learned

class TreeSearch(Learned):
    def __init__(self, weights: Weights, iterations: int) -> None: ...
