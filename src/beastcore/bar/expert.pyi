from beastcore.bar.players import Player
from beastcore.bar.search import Search
from beastcore.bar.types import Appraisal, Sight, Weights

class Expert(Search):
    def __init__(self, weights: Weights, greedy: Player, effort: int) -> None: ...
    def appraise(self, seen: Sight, seed: int, worlds: int) -> dict[int, Appraisal]: ...
