from beastcore.bar.arguments import PackedView

MOST_SAMPLES: int

class Player:
    def move(self, seen: PackedView, seed: int) -> int: ...

class Random(Player): ...
