from collections.abc import Sequence

from beastcore.bar.arguments import PackedView

def solve(seen: PackedView, decks: Sequence[bytes], budget: int, every_move: bool) -> dict[int, float]: ...
