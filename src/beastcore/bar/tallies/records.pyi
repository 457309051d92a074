from typing import Any

from numpy.typing import NDArray

from beastcore.bar.arguments import Setup
from beastcore.bar.tallies.tally import Tally

class Records(Tally):
    def __init__(self, start: int, stop: int) -> None: ...

def itemise(array: NDArray[Any], given: Setup) -> NDArray[Any]: ...
