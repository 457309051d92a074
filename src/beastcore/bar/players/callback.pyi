from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from beastcore.bar.arguments import Seen
from beastcore.bar.players.player import Player

class Callback(Player):
    def __init__(self, ask: Callable[[int | None, int, int, Seen], int]) -> None: ...

class BatchCallback(Player):
    def __init__(
        self,
        ask: Callable[[NDArray[np.int64], int, int, NDArray[np.uint8], NDArray[np.bool_]], NDArray[np.int64]],
    ) -> None: ...
