from beastcore.bar.arguments import Setup, Weights
from beastcore.bar.players.player import Player

def learned_player(given: Setup, weights: Weights) -> Player: ...
