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


class Seen(NamedTuple):
    """What a compiled player decides from; see players.pxd."""

    kinds: int
    card: int
    stake: int
    highest_raise: int
    purse: int
    round: int
    opponents: int
    seats_in: int
    pot: int
    ante: int
    players: int
    others_raised: int
    others_swapped: int
    discard: int = 0  # these three matter only to a solution
    deals: bool = False
    node: int = -1
