from collections.abc import Sequence

from beastcore.bar.arguments import Setup
from beastcore.bar.players.player import Player

class Greedy(Player):
    def __init__(self, given: Setup, in_bar: int, by_place: Sequence[int]) -> None: ...
