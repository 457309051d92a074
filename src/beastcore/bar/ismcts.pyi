from beastcore.bar.learned import Learned
from beastcore.bar.types import Weights

class TreeSearch(Learned):
    def __init__(self, weights: Weights, iterations: int) -> None: ...
