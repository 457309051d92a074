from collections.abc import Sequence

from beastcore.arena.arguments import Seen

class Player:
    def move(self, numbers: Seen, seed: int) -> tuple[int, int]: ...
    def chances(self, numbers: Seen) -> dict[tuple[int, int], float]: ...

class Style(Player):
    def __init__(
        self,
        ranks: Sequence[float],
        swap_below: float,
        stack_below: float,
        raise_from: float,
        bluff: float,
        fight_in_round: int,
    ) -> None: ...
