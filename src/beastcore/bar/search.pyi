from beastcore.bar.learned import Learned
from beastcore.bar.types import Weights

class Search(Learned):
    def __init__(self, weights: Weights, worlds: int, depth: int) -> None: ...
