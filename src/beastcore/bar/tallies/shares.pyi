from collections.abc import Sequence

from beastcore.bar.tallies.tally import Tally

TIE_PLACE: int

class Shares(Tally):
    def __init__(self, columns: Sequence[Sequence[tuple[int, int]]], hands: Sequence[int] = ()) -> None: ...

class Spreads(Tally):
    def __init__(self, variants: int) -> None: ...
