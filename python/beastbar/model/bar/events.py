"""What happened in a turn."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from beastbar.display.text import listed
from beastbar.model.bar.cards import Card, Kind, Species, card_in_words
from beastbar.model.bar.moves import Move

Step: TypeAlias = Literal["play", "action", "recurring", "door"]

_DRAINS = {
    Species.LION: "scares off",
    Species.CROCODILE: "eats",
    Species.MONKEY: "leads the monkeys to the front and chases off",
    Species.PARROT: "shoos",
    Species.SKUNK: "drives out",
}
_MOVES = {
    Species.LION: "goes to the front",
    Species.HIPPO: "barges forward",
    Species.SNAKE: "sorts the queue by strength",
    Species.GIRAFFE: "steps forward",
    Species.SEAL: "reverses the queue",
    Species.MONKEY: "leads the monkeys to the front",
    Species.KANGAROO: "jumps forward",
}


@dataclass(frozen=True, slots=True)
class Event:
    """One step of a turn that changed the queue.

    Attributes
    ----------
    step : {"play", "action", "recurring", "door"}
        The card joins the queue, it acts, an animal acts again, or a full queue is let in.
    card : Card or None
        The animal that did it; None at the door.
    acts_as : Species or None
        The card's own species, unless it is a chameleon that copies another; None at the door.
    queue : tuple of Card
        After the step, entrance first.
    admitted, drained : tuple of Card
        The cards that this step sent into the bar, and down the drain.
    """

    step: Step
    card: Card | None
    acts_as: Kind | None
    queue: tuple[Card, ...]
    admitted: tuple[Card, ...] = ()
    drained: tuple[Card, ...] = ()

    def describe(self, names: Sequence[str] | None = None) -> str:
        """The step in words. `names` has one for each seat, such as its colour."""

        def named(*cards: Card) -> str:
            return listed([card_in_words(card, names) for card in cards])

        if self.card is None or self.acts_as is None:
            enter = "enters" if len(self.admitted) == 1 else "enter"
            return f"{named(*self.admitted)} {enter} the bar; {named(*self.drained)} goes down the drain"
        actor = named(self.card)
        if self.step == "play":
            return f"{actor} joins the queue"
        if self.acts_as != self.card.species:
            actor += f", as a {self.acts_as},"
        if not isinstance(self.acts_as, Species):
            victims = [card for card in self.drained if card != self.card]
            deeds = (
                [f"drains {named(*victims)}"] if victims else [] if self.drained else ["changes the order"]
            )
            stays = self.card in self.queue
            deeds.append(
                f"stands at place {self.queue.index(self.card) + 1}" if stays else "goes down the drain"
            )
            return f"{actor} {' and '.join(deeds)}"
        if self.acts_as == Species.LION and self.drained == (self.card,):
            return f"{actor} meets another lion and goes down the drain"
        if not self.drained:
            return f"{actor} {_MOVES[self.acts_as]}"
        then = f" and {_MOVES[Species.LION]}" if self.acts_as == Species.LION else ""
        return f"{actor} {_DRAINS[self.acts_as]} {named(*self.drained)}{then}"

    def __str__(self) -> str:
        return self.describe()


class Turn:
    """One seat's move and all that followed from it. ``str()`` tells it in words."""

    __slots__ = ("_events", "_move", "_seat")

    def __init__(self, seat: int, move: Move, events: tuple[Event, ...]) -> None:
        self._seat, self._move, self._events = seat, move, events

    @property
    def seat(self) -> int:
        """The seat that moved."""
        return self._seat

    @property
    def move(self) -> Move:
        """The move that it made."""
        return self._move

    @property
    def events(self) -> tuple[Event, ...]:
        """The steps that changed the queue, in order."""
        return self._events

    @property
    def queue(self) -> tuple[Card, ...]:
        """The queue after the turn, entrance first."""
        return self.events[-1].queue

    @property
    def admitted(self) -> tuple[Card, ...]:
        """The cards that entered the bar."""
        return self.events[-1].admitted

    @property
    def drained(self) -> tuple[Card, ...]:
        """The cards that went down the drain, at the door or before."""
        return tuple(card for event in self.events for card in event.drained)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Turn) and (self.move, self.events) == (other.move, other.events)

    def __hash__(self) -> int:
        return hash((self.move, self.events))

    def __reduce__(self) -> tuple[Any, ...]:
        return Turn, (self.seat, self.move, self.events)

    def __str__(self) -> str:
        return "; ".join(map(str, self.events))

    def __repr__(self) -> str:
        return f"<Turn: {self}>"
