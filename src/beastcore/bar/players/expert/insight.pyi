from collections.abc import Callable

from beastcore.bar.arguments import PackedView
from beastcore.bar.players.expert.expert import Expert
from beastcore.bar.players.player import Player

def searched(expert: Expert, seen: PackedView, seed: int, worlds: int) -> dict[int, float]: ...
def lines(
    expert: Expert, seen: PackedView, seed: int, worlds: int, solves: bool
) -> dict[int, list[bytes]]: ...
def played_out(
    expert: Expert,
    player: Player,
    seen: PackedView,
    seed: int,
    worlds: int,
    report: Callable[[float], object],
) -> dict[int, list[int]]: ...
def at_a_glance(expert: Expert, seen: PackedView) -> float: ...
def hand_weights(expert: Expert, seen: PackedView, seat: int) -> list[dict[int, float]]: ...
