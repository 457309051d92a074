from beastcore.bar.arguments import Appraisal, PackedView, Weights
from beastcore.bar.players.player import Player
from beastcore.bar.players.search import Search

class Expert(Search):
    def __init__(self, weights: Weights, greedy: Player, effort: int) -> None: ...
    def weigh_hands(
        self, seen: PackedView, seat: int, priors: list[float]
    ) -> dict[tuple[int, int], float]: ...
    def appraise(self, seen: PackedView, seed: int, worlds: int) -> dict[int, Appraisal]: ...
