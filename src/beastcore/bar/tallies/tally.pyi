from typing import Any

from numpy.typing import NDArray

class Tally:
    def counts(self) -> dict[str, NDArray[Any]]: ...
