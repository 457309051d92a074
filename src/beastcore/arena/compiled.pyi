from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from beastcore.arena.arguments import HandSoFar, Limits, Method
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
    def move(self, given: HandSoFar, seed: int) -> tuple[int, int]: ...
    def chances(self, given: HandSoFar) -> dict[tuple[int, int], float]: ...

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

class Learned(Player):
    def __init__(self, keys: NDArray[np.uint64], weights: NDArray[np.uint8], ranks: bytes) -> None: ...

MOST_RANKS: int
FACTS: tuple[str, ...]

class Formula(Player):
    def __init__(self, program: Program, by_card: NDArray[np.float32], last: Learned | None) -> None: ...
    def explain(self, given: HandSoFar, seed: int) -> dict[tuple[int, int], list[float]]: ...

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
    numbers: Limits,
    one: Player,
    field: tuple[Player, ...],
    chips_at_first: tuple[int, ...],
    seed: int,
    start: int,
    stop: int,
    halt: Halt,
) -> NDArray[np.int64]: ...
def seated_in(seat: int, game: int, field: int) -> int: ...

class Learner:
    def __init__(
        self, limits: Limits, opponent: Player | None, ranks: bytes, tables: NDArray[np.int32], method: Method
    ) -> None: ...
    def learn(self, seed: int, start: int, stop: int, all_passes: int, halt: Halt) -> None: ...
    def learned(self) -> tuple[NDArray[np.uint64], NDArray[np.float32]]: ...

class Guesser:
    def __init__(
        self, given: HandSoFar, players: tuple[Player, ...], own: int, known: int, seed: int, halt: Halt
    ) -> None: ...
    def likely_cards(self, guesses: int) -> NDArray[np.float64]: ...
    def worth(self, moves: Sequence[tuple[int, int]], guesses: int) -> NDArray[np.float64]: ...

def expected_purses(
    given: HandSoFar, players: tuple[Player, ...], deals_anew: bool, seed: int, games: int, halt: Halt
) -> list[float]: ...
