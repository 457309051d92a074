from beastcore.bar.arguments import Setup, Weights
from beastcore.bar.players.player import Player

class Learned(Player):
    def __init__(self, weights: Weights) -> None: ...

class LearnedInLanes(Player):
    def __init__(self, given: Setup, weights: Weights) -> None: ...
