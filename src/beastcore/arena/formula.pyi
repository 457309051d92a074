from collections.abc import Sequence

from beastcore.arena.arguments import Seen
from beastcore.arena.players import Player
from beastcore.formulas.arguments import Program

FACTS: tuple[str, ...]

class Formula(Player):
    def __init__(self, program: Program, odds: Sequence[float]) -> None: ...
    def explain(self, numbers: Seen, seed: int) -> dict[tuple[int, int], tuple[bool, list[float]]]: ...
