from collections.abc import Iterable
from typing import Any

from numpy.typing import NDArray

from beastcore.bar.arguments import Method, Outset, Setup
from beastcore.bar.network.compiled import Learner
from beastcore.bar.players.compiled import Player
from beastcore.bar.tallies.compiled import Tally
from beastcore.support.halt import Halt

class Batch:
    def __init__(
        self,
        numbers: Setup,
        size: int,
        seed: int,
        first: int | None,
        outset: Outset | None,
        asides: tuple[int, ...],
    ) -> None: ...
    def put(self, index: int, number: int, history: bytes, finished: bool = False) -> None: ...
    def get(self, index: int, finished: bool = False) -> tuple[int, int, bytes]: ...
    def observe(self, out: NDArray[Any], seat: int = -1, finished: bool = False) -> None: ...
    def legal_mask(self, mask: NDArray[Any]) -> None: ...
    def movers(self, out: NDArray[Any]) -> None: ...
    def turns(self, out: NDArray[Any]) -> None: ...
    def numbers(self, out: NDArray[Any]) -> None: ...
    def scores(self, out: NDArray[Any]) -> None: ...
    def step(
        self,
        actions: NDArray[Any],
        where: NDArray[Any],
        rewards: NDArray[Any],
        done: NDArray[Any],
    ) -> int: ...
    def choose(self, player: Player, where: NDArray[Any], actions: NDArray[Any]) -> None: ...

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

def play_games(
    variants: tuple[Variant, ...],
    tallies: tuple[Tally, ...],
    seed: int,
    first: int | None,
    start: int,
    stop: int,
    halt: Halt,
    outset: Outset | None = None,
) -> None: ...

class SelfPlay:
    def __init__(self, learner: Learner, given: Setup) -> None: ...
    def play(self, part: int, given: Method, seed: int, first: int, stop: int, halt: Halt) -> None: ...

class Exploiter:
    def __init__(self, setup: Setup, player: Player, samples: int, in_batches: bool, halt: Halt) -> None: ...
    @property
    def has_sampled(self) -> bool: ...
    def gain(self, seed: int, number: int, turns: int) -> float: ...
