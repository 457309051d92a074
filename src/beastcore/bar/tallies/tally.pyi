from typing import Any

from numpy.typing import NDArray

class Tally:
    @property
    def arrays(self) -> dict[str, NDArray[Any]]: ...
