"""One seat's view of a table."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from beastbar.common import checks
from beastbar.common.errors import IllegalMoveError
from beastbar.model.arena.fights.chart import Chart
from beastbar.model.arena.moves import MOVE_KINDS, Event, Move, outwardly
from beastbar.model.arena.rules import Rules
from beastcore.arena.arguments import Seen


@dataclass(frozen=True, init=False)
class View:
    """A seat's own card and discard, and all that is public in this hand. Get one from `Table.view`.

    Attributes
    ----------
    seat : int
        Whose view this is.
    players : int
        The number of seats, counting those without chips.
    chart : Chart
        The deck.
    rules : Rules
        The rules of the session.
    to_move : int
        The seat whose move, card or roll comes next.
    dealer : int or None
        The seat that deals this hand. None while a manual table rolls for one.
    purses : tuple of int
        Each seat's chips, without those that it has put in the pot.
    pot : int
        The chips paid in this hand so far.
    stake : int
        The chips that it costs to stay in on a turn.
    round : int
        The round of betting, counted from 1.
    hands_played : int
        The number of hands that have ended.
    is_over : bool
        Whether the session has ended.
    seats_in : tuple of int
        The seats that are still in this hand.
    card : str or None
        The seat's animal, if it has been dealt one.
    discard : str or None
        The animal that it swapped away, if it did.
    history : tuple of Event
        This hand so far, without the other seats' hidden cards, and with their bluffs as raises.
    """

    seat: int
    players: int
    chart: Chart
    rules: Rules
    to_move: int
    dealer: int | None
    purses: tuple[int, ...]
    pot: int
    stake: int
    round: int
    hands_played: int
    is_over: bool
    seats_in: tuple[int, ...]
    card: str | None
    discard: str | None
    history: tuple[Event, ...]
    _kinds: int = field(repr=False)  # the set of legal kinds of move
    _highest_raise: int = field(repr=False)

    def __init__(self, *args: object, **kwargs: object) -> None:
        raise TypeError("get a View from Table.view")

    def amounts(self, kind: str) -> Sequence[int | None]:
        """Return the legal amounts for a kind of move: ``()`` if illegal, ``(None,)`` if it takes none."""
        if kind not in MOVE_KINDS or not self._kinds >> MOVE_KINDS.index(kind) & 1:
            return ()
        if kind == "raise":
            return range(self.stake + 1, self._highest_raise + 1)
        return self.seats_in if kind == "verdict" else (None,)

    def legal_moves(self) -> tuple[Move, ...]:
        """Return this seat's moves, or none out of turn. Each raise may also be played as a bluff."""
        return tuple([Move(kind, amount) for kind in MOVE_KINDS for amount in self.amounts(kind)])


def check_legal(view: View, move: Move) -> Move:
    if move.amount in view.amounts(outwardly(move).kind):
        return move
    choices = []
    for kind in MOVE_KINDS:
        amounts = view.amounts(kind)
        if kind == "raise" and len(amounts) > 1:
            choices.append(f"raise:{amounts[0]} to raise:{amounts[-1]}")
        else:
            choices += [str(Move(kind, amount)) for amount in amounts]
    otherwise = "the session is over" if view.is_over else f"seat {view.seat} has no move now"
    advice = f"choose from {', '.join(choices)}" if choices else otherwise
    raise IllegalMoveError(f"'{move}' is illegal here: {advice}")


def check_has_move(view: View) -> None:
    if not checks.instance("view", view, View)._kinds:
        raise ValueError(f"seat {view.seat} has no move to choose now")


def seen_of(view: View) -> Seen:
    """Return a view as the compiled players take it."""
    others = [event.move.kind for event in view.history if event.move and event.seat != view.seat]
    return Seen(
        view._kinds,
        view.chart.index(view.card or ""),
        view.stake,
        view._highest_raise,
        view.purses[view.seat],
        view.round,
        len(view.seats_in) - 1,
        sum(1 << seat for seat in view.seats_in),
        view.pot,
        view.rules.ante,
        view.players,
        others.count("raise"),
        others.count("swap"),
    )
