"""The plain values in which Python describes a game to the core."""

from typing import TYPE_CHECKING, NamedTuple, TypeAlias

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


# The mover, a seat's hand, cards set aside and legal moves, and the queue, bar, drain and moves so far.
Seen: TypeAlias = tuple[int, int, int, int, int, bytes, bytes, bytes]


class Setup(NamedTuple):
    """The rules in force; see rules/setup.pxd."""

    players: int
    hand_size: int
    deck_size: int
    species: int  # a set
    queue_size: int
    admit: int
    by_count: bool
    points: tuple[int, ...]  # from the skunk up; with `by_count`, the tie-break


class Sight(NamedTuple):
    """What the seat to move may know; see rules/sight.pxd."""

    setup: Setup
    mover: int
    hand: int
    aside: int
    queue: int
    bar: bytes
    drain: bytes
    history: bytes  # every move since the deal, or none


class Outset(NamedTuple):
    """A position from which every game of a run starts; see rules/outset.pxd."""

    seen: Sight  # its hand and cards set aside are empty
    known: tuple[bytes, ...]  # by seat, the first cards of its deck; those played are among them


class Weights(NamedTuple):
    """The learned evaluation; see network/features.pxd."""

    rows: "NDArray[np.int16]"
    outputs: "NDArray[np.int16]"
    lead_scale: int = 256


class Appraisal(NamedTuple):
    """The values of one move in many worlds."""

    total: float
    squares: float
    lowest: float
    highest: float
