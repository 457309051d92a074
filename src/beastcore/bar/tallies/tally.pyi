from typing import Any

from numpy.typing import NDArray

class Tally:
    @property
    def arrays(self) -> dict[str, NDArray[Any]]: ...

class Outcomes(Tally): ...

class Records(Tally):
    def __init__(self, start: int, stop: int) -> None: ...

def itemise(array: NDArray[Any], players: int) -> NDArray[Any]: ...
