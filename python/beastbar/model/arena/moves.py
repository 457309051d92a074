"""Moves and events."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from beastbar.common import checks
from beastbar.common.errors import ParseError, namesake, quote, unknown

# In the order in which the core numbers them. A bluff is a raise to the core.
MOVE_KINDS = ("keep", "swap", "stack", "stick", "fight", "raise", "verdict", "roll")
_WITH_AMOUNT = {"raise": "raise:5", "bluff": "bluff:5", "verdict": "verdict:0"}
_LARGEST = 10**9


@dataclass(frozen=True, slots=True)
class Move:
    """A move of Beast Arena. ``str()`` gives the text that `parse` reads.

    Attributes
    ----------
    kind : str
        One of keep, swap, stack, stick, fight, raise, bluff, verdict and roll.
    amount : int or None
        The chips of a raise or bluff, or the seat of a verdict. The other kinds have none.

    Raises
    ------
    ValueError
        If the kind is unknown, or the amount does not suit it.

    Examples
    --------
    >>> from beastbar import arena
    >>> arena.Move.parse("raise:5")
    Move(kind='raise', amount=5)
    """

    kind: str
    amount: int | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.kind, str) or self.kind not in (*MOVE_KINDS, "bluff"):
            raise unknown("move", self.kind, (*MOVE_KINDS, "bluff"))
        if (self.amount is None) == (self.kind in _WITH_AMOUNT):
            example = _WITH_AMOUNT.get(self.kind, self.kind)
            raise ParseError(f"write this move like {example!r}, not {quote(str(self))}")
        if self.amount is not None:
            object.__setattr__(self, "amount", checks.whole_number("an amount", self.amount, 0, _LARGEST))

    @staticmethod
    def parse(text: str) -> Move:
        """Read text such as ``"stick"`` or ``"raise:5"``. Raises ParseError if it is not a move."""
        if not isinstance(text, str):
            raise ParseError(
                namesake("a move", text, Move)
                or f"a move is a Move or text such as 'raise:5', not {quote(text)}"
            )
        kind, colon, amount = (part.strip() for part in text.lower().partition(":"))
        if colon and not (amount.isdecimal() and len(amount) < 10):
            raise ParseError(f"expected a whole number of up to 9 digits after the colon in {quote(text)}")
        return Move(kind, int(amount) if colon else None)

    def __str__(self) -> str:
        return self.kind if self.amount is None else f"{self.kind}:{self.amount}"


def as_move(move: Move | str) -> Move:
    return move if isinstance(move, Move) else Move.parse(move)


def outwardly(move: Move) -> Move:
    """A move as the other players see it."""
    return Move("raise", move.amount) if move.kind == "bluff" else move


_WORDS = {
    "roll": "{seat} rolls {roll} for the deal",
    "deal": "{seat} deals",
    "card": "{seat} gets the {animal}",
    "ante": "{seat} pays an ante of {chips}",
    "show": "{seat} shows the {animal}",
    "fight": "{seat} needs {needs} or less against {rival}, and rolls {roll}",
    "win": "{seat} takes the pot of {chips}",
}
_MOVE_WORDS = {
    "keep": "{seat} keeps",
    "swap": "{seat} swaps",
    "stack": "{seat} stacks",
    "stick": "{seat} sticks for {chips}",
    "raise": "{seat} raises to {chips}",
    "bluff": "{seat} raises to {chips}, as a bluff",
    "fight": "{seat} calls the fight for {chips}",
    "verdict": "{seat} says that {rival} wins",
    "roll": "{seat} asks for the die",
}


@dataclass(frozen=True, slots=True)
class Event:
    """One thing that happened at a table. Members that do not apply to its kind are None.

    Attributes
    ----------
    kind : str
        One of roll (for the deal), deal, card, ante, move, show, fight and win.
    seat : int
        Who did it, or to whom it happened. In a fight, the seat whose animal is on the left.
    move : Move or None
        The move that was played.
    animal : str or None
        The card that was dealt or shown.
    chips : int or None
        The chips paid for an ante or a move, or the pot that was won.
    rival : int or None
        The other seat in a fight.
    needs : int or None
        The highest roll with which `seat` wins the fight.
    roll : int or None
        What the die showed.
    """

    kind: Literal["roll", "deal", "card", "ante", "move", "show", "fight", "win"]
    seat: int
    move: Move | None = None
    animal: str | None = None
    chips: int | None = None
    rival: int | None = None
    needs: int | None = None
    roll: int | None = None

    def describe(self, names: Sequence[str] | None = None) -> str:
        """Put the event in words, with `names` for the seats if they are given."""

        def name(seat: int | None) -> str:
            return names[seat] if names and seat is not None else f"seat {seat}"

        is_verdict = self.move and self.move.kind == "verdict"
        return (_MOVE_WORDS[self.move.kind] if self.move else _WORDS[self.kind]).format(
            seat=name(self.seat),
            rival=name(self.move.amount if self.move and is_verdict else self.rival),
            animal=self.animal,
            chips=self.chips,
            needs=self.needs,
            roll=self.roll,
        )

    def __str__(self) -> str:
        return self.describe()


def known_to(seat: int | None, events: Sequence[Event]) -> tuple[Event, ...]:
    """The events that a seat knows, without the other seats' cards and bluffs."""
    return tuple(
        replace(event, move=outwardly(event.move)) if event.move and event.seat != seat else event
        for event in events
        if event.kind != "card" or event.seat == seat
    )
