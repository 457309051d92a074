from collections.abc import Sequence
from typing import Any

from numpy.typing import NDArray

from beastcore.bar.arguments import Setup, Weights
from beastcore.formulas.arguments import Program

class Tally:
    def counts(self) -> dict[str, NDArray[Any]]: ...

class Outcomes(Tally): ...

TIE_PLACE: int

class Shares(Tally):
    def __init__(self, columns: Sequence[Sequence[tuple[int, int]]], hands: Sequence[int] = ()) -> None: ...

class Spreads(Tally):
    def __init__(self, variants: int) -> None: ...

class Differences(Tally):
    def __init__(self, variants: int) -> None: ...

BLANKS: dict[str, int]

def layout(given: Setup) -> dict[str, tuple[tuple[int, ...], str]]: ...

class Records(Tally):
    def __init__(self, given: Setup, names: tuple[str, ...], start: int, stop: int) -> None: ...

def itemise(given: Setup, first_queue: int, first: NDArray[Any], moves: NDArray[Any]) -> NDArray[Any]: ...

class Fates(Tally):
    def __init__(self, given: Setup) -> None: ...

class Answers(Tally):
    def __init__(self, program: Program, weights: Weights | None) -> None: ...
