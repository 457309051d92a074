from typing import Any

from numpy.typing import NDArray

from beastcore.bar.arguments import Setup
from beastcore.bar.tallies.tally import Tally

BLANKS: dict[str, int]

def layout(given: Setup) -> dict[str, tuple[tuple[int, ...], str]]: ...

class Records(Tally):
    def __init__(self, given: Setup, names: tuple[str, ...], start: int, stop: int) -> None: ...

def itemise(given: Setup, first_queue: int, first: NDArray[Any], moves: NDArray[Any]) -> NDArray[Any]: ...
