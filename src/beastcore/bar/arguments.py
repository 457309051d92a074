"""The plain values in which Python describes a game to the core."""

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Setup(NamedTuple):
    """The rules in force; see vocabulary.pxd."""

    players: int
    hand_size: int
    bonus: int
    points: tuple[int, ...]


class Sight(NamedTuple):
    """What the seat to move may know; see position.pxd."""

    setup: Setup
    mover: int
    hand: int
    queue: int
    bar: bytes
    drain: bytes
    history: bytes  # every move since the deal, or none


class Weights(NamedTuple):
    """The learned evaluation; see features.pxd."""

    rows: "NDArray[np.int16]"
    outputs: "NDArray[np.int16]"
    lead_scale: int = 256


class Appraisal(NamedTuple):
    """The values of one move in many worlds."""

    total: float
    squares: float
    lowest: float
    highest: float
