"""Between the model and the integers of the core."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from beastbar.model.arena.fights.chart import Chart, packed_cells
from beastbar.model.arena.moves import MOVE_KINDS, Event, Move, outwardly
from beastbar.model.arena.rules import MAX_SEATS, Rules
from beastcore.arena.arguments import HandSoFar, Limits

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


def pair_of(move: Move) -> tuple[int, int]:
    """The core's kind and amount of a move."""
    return MOVE_KINDS.index(outwardly(move).kind), move.amount or 0


def purses_after(events: Sequence[Event], before: Sequence[int]) -> tuple[int, ...]:
    purses = list(before)
    for event in events:
        purses[event.seat] += (event.chips or 0) * (1 if event.kind == "win" else -1)
    return tuple(purses)


def hand_of(events: Sequence[Event], chart: Chart, rules: Rules, purses: tuple[int, ...]) -> HandSoFar:
    """A hand from its events, which begin with the deal, and the purses before those."""
    first_cards, cards = bytearray(len(purses)), bytearray(len(purses))
    held = [(event.seat, chart.index(event.animal)) for event in events if event.animal]
    for seat, card in reversed(held):
        first_cards[seat] = card
    for seat, card in held:
        cards[seat] = card
    moves = tuple(pair_of(event.move) for event in events if event.move)
    return HandSoFar(
        limits(len(purses), chart, rules), purses, events[0].seat, bytes(first_cards), bytes(cards), moves
    )
