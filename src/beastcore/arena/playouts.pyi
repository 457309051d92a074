import numpy as np
from numpy.typing import NDArray

from beastcore.arena.arguments import Limits
from beastcore.arena.players import Player
from beastcore.support.halt import Halt

SQUARE_SHIFT: int

def new_counts() -> dict[str, NDArray[np.int64]]: ...
def play(
    numbers: Limits,
    players: tuple[Player, ...],
    chips_at_first: tuple[int, ...],
    sessions: bool,
    seed: int,
    start: int,
    stop: int,
    halt: Halt,
    log: list[tuple[int, int]] | None = None,
) -> dict[str, NDArray[np.int64]]: ...
def contest(
    numbers: Limits, one: Player, others: Player, purse: int, seed: int, start: int, stop: int, halt: Halt
) -> NDArray[np.int64]: ...
