from beastcore.bar.arguments import Weights
from beastcore.bar.players.learned import Learned

class Search(Learned):
    def __init__(self, weights: Weights, worlds: int, depth: int) -> None: ...
