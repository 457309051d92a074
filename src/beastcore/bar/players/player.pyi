from collections.abc import Callable, Sequence

from beastcore.bar.arguments import Sight

class Player:
    def move(self, seen: Sight, seed: int) -> int: ...

class Random(Player): ...

class Prefer(Player):
    def __init__(self, order: Sequence[int]) -> None: ...

class Greedy(Player):
    def __init__(self, in_bar: int, by_place: Sequence[int]) -> None: ...

class Callback(Player):
    def __init__(self, ask: Callable[[int, list[int], list[int], list[bytes]], Sequence[int]]) -> None: ...
