from collections.abc import Iterable

from beastcore.bar.arguments import Outset, Setup
from beastcore.bar.players.player import Player
from beastcore.bar.tallies.tally import Tally
from beastcore.support.halt import Halt

BLOCK_SIZE: int

class Variant:
    def __init__(
        self,
        setup: Setup,
        players: Iterable[Player],
        stream: int = 0,
        lead: int = 0,
        forced: int | None = None,
        asides: tuple[int, ...] = (),
    ) -> None: ...

def play(
    variants: tuple[Variant, ...],
    tallies: tuple[Tally, ...],
    seed: int,
    first: int | None,
    start: int,
    stop: int,
    halt: Halt,
    outset: Outset | None = None,
) -> None: ...
