import numpy as np
from numpy.typing import NDArray

from beastcore.bar.arguments import PackedView, Setup, Weights
from beastcore.bar.players.player import Player
from beastcore.formulas.arguments import Program

class Formula(Player):
    def __init__(self, given: Setup, program: Program, weights: Weights | None, draws_lots: bool) -> None: ...
    def explain(self, seen: PackedView, seed: int) -> list[tuple[int, list[float]]]: ...
    def rate(self, observations: NDArray[np.uint8], seed: int) -> NDArray[np.float32]: ...
