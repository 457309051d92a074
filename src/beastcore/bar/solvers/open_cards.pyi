from collections.abc import Sequence

from beastcore.bar.arguments import Sight

def solve(seen: Sight, decks: Sequence[bytes], budget: int, every_move: bool) -> dict[int, float]: ...
