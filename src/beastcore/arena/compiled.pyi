from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from beastcore.arena.arguments import Limits, Seen
from beastcore.formulas.arguments import Program
from beastcore.support.halt import Halt

class Table:
    def __init__(
        self, numbers: Limits, purses: Sequence[int], dealer: int | None, seed: int, game: int
    ) -> None: ...
    def state(self) -> tuple[Any, ...]: ...
    def outcomes(self) -> list[int]: ...
    def random_outcome(self) -> int: ...
    def feed(self, value: int) -> None: ...
    def decide(self, kind: int, amount: int) -> bool: ...
    def next_hand(self) -> None: ...
    def __copy__(self) -> Table: ...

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

class Mixture(Player):
    def __init__(
        self,
        first_branch: NDArray[np.int32],
        branches: NDArray[np.int32],
        bets: NDArray[np.float32],
        swaps: NDArray[np.float32],
    ) -> None: ...

FACTS: tuple[str, ...]

class Formula(Player):
    def __init__(self, program: Program, odds: Sequence[float]) -> None: ...
    def explain(self, numbers: Seen, seed: int) -> dict[tuple[int, int], tuple[bool, list[float]]]: ...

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
