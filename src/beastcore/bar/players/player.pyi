from beastcore.bar.arguments import Sight

MOST_SAMPLES: int

class Player:
    def move(self, seen: Sight, seed: int) -> int: ...

class Random(Player): ...
