"""The plain values in which Python describes a game to the core."""

from typing import TYPE_CHECKING, NamedTuple, Protocol, TypeAlias

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


# The mover, a seat's hand, cards set aside and legal moves, and the queue, bar, drain and moves so far.
Seen: TypeAlias = tuple[int, int, int, bytes, int, bytes, bytes, bytes]


class OwnAnimals(Protocol):
    """A deck with a user's own animals; see rules/deck.pxd. The core keeps its part in `compiled`."""

    digest: str
    compiled: object

    def for_core(self) -> tuple[list[tuple[int, int, int]], list[tuple[int, int, bool, bytes, bytes]]]:
        """Each move's card, what it acts as and its choice; and each own animal's strength, that of the
        animal of ours whose name it has, whether it recurs, its actions and its choices."""

    def __hash__(self) -> int: ...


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
    deck: OwnAnimals | None = None  # None for the usual one


class PackedView(NamedTuple):
    """What the seat to move may know; see rules/view.pxd."""

    setup: Setup
    mover: int
    hand: int
    aside: int
    queue: int
    bar: bytes
    drain: bytes
    history: bytes  # every move since the deal, or none
    last_move: int | None


class Outset(NamedTuple):
    """A position from which every game of a run starts; see rules/outset.pxd."""

    seen: PackedView  # its hand and cards set aside are empty
    known: tuple[bytes, ...]  # by seat, the first cards of its deck; those played are among them


class Weights(NamedTuple):
    """The learned evaluation; see network/layers.pxd."""

    rows: "NDArray[np.int16]"  # [feature, sum]; a sum of the first half is multiplied by one of the second
    hidden: "NDArray[np.int16]"  # [phase, product, unit]
    outputs: "NDArray[np.int16]"  # [cards left, the products and then the units]
    lead_scale: int = 256


class Method(NamedTuple):
    """How self-play explores, and what it learns; see games/self_play.pxi."""

    noise: float  # up to so much is added to each move's log-odds
    whims: float  # the share of moves made at random
    trace: float  # the lambda of temporal-difference learning
    sparsity: float  # see network/gradients.pxd
    solves_from: int = 0  # the most cards left at which a game is solved; nothing may be hidden by then
    spread: int = 1  # games take turns at being solved from so many cards in a row; see solvers/depths.pxd
    plays_on_every: int = 1  # one solved game in so many is played to its end all the same
