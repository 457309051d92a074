from collections.abc import Sequence

from beastcore.bar.players.player import Player

class Prefer(Player):
    def __init__(self, order: Sequence[int]) -> None: ...
