from collections.abc import Callable, Sequence

from beastcore.bar.players.player import Player

class Callback(Player):
    def __init__(self, ask: Callable[[int, list[int], list[int], list[bytes]], Sequence[int]]) -> None: ...
