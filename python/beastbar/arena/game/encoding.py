"""Between the model and the integers of the core."""

from enum import IntEnum
from typing import NamedTuple

from beastbar.model.arena.fights.chart import Chart, packed_cells
from beastbar.model.arena.moves import MOVE_KINDS, Move
from beastbar.model.arena.rules import MAX_SEATS, Rules
from beastcore.arena.arguments import Limits

_UNLIMITED = 2**30


class Phase(IntEnum):
    DEALER_ROLL = 0
    DEAL = 1
    REDRAW = 2
    FIGHT_ROLL = 3
    SWAPPING = 4
    BETTING = 5
    VERDICTS = 6
    PAID = 7


class State(NamedTuple):
    """The core's session at one moment; see session.pxd."""

    phase: int
    dealer: int
    mover: int
    rival: int
    winner: int
    seats_in: int
    pot: int
    stake: int
    round: int
    hands_played: int
    purses: tuple[int, ...]
    cards: bytes
    kinds: int
    highest_raise: int
    winners: int


def limits(players: int, chart: Chart, rules: Rules) -> Limits:
    return Limits(
        players,
        rules.ante,
        rules.max_stake or _UNLIMITED,
        rules.max_rounds or _UNLIMITED,
        rules.max_hands,
        rules.first_round_fight,
        rules.discussion,
        len(chart.animals),
        packed_cells(chart),
    )


def seats(mask: int) -> tuple[int, ...]:
    return tuple([seat for seat in range(MAX_SEATS) if mask >> seat & 1])


def move_of(kind: int, amount: int) -> Move:
    return Move(MOVE_KINDS[kind], amount if MOVE_KINDS[kind] in ("raise", "verdict") else None)
