"""The plain values in which Python describes Beast Arena to the core."""

from typing import NamedTuple


class Limits(NamedTuple):
    """The rules in force; see session.pxd."""

    players: int
    ante: int
    max_stake: int
    max_rounds: int
    max_hands: int
    first_round_fight: bool
    discussion: bool
    animals: int
    chart: bytes


class HandSoFar(NamedTuple):
    """A hand from its start, with legal moves as (kind, amount). A card that is not known may be any."""

    limits: Limits
    purses: tuple[int, ...]  # before the ante
    dealer: int
    first_cards: bytes  # by seat
    cards: bytes  # by seat, after any swap
    moves: tuple[tuple[int, int], ...]


class Method(NamedTuple):
    """The numbers that tune a `Learner`."""

    most_rows: int
    visits_for_a_row: int  # before a situation is told apart from the coarser one that it belongs to
    slip: float  # how often self-play makes each move by mistake, so that it learns an answer to all
    curiosity: float  # is added to each of the others' chances when their move is drawn
    odd_raises: float  # how often a raise has any amount of its size
    least_try: float  # how often the learner tries a stick or a raise that it never plays
    first_breadth: float  # times the chance of such a move, is added to that at its first bet
    later_breadth: float  # and at its later ones
    deepest_regret: float  # in antes
