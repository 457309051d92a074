"""A game move by move, with what a review has to say of each."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from beastbar.bar.coach.reviews import Review, ReviewedMove, headline, reasons
from beastbar.bar.game.knowledge import turns_of
from beastbar.bar.notation.recordings import Recording
from beastbar.common.plain import plain
from beastbar.model.bar.events import Turn


@dataclass(frozen=True)
class Replayed:
    """`judged` is None unless the move was reviewed."""

    number: int
    turn: Turn
    judged: ReviewedMove | None

    @property
    def is_mistake(self) -> bool:
        return bool(self.judged and self.judged.is_mistake)

    def lines(self, names: Sequence[str]) -> list[str]:
        told = [event.describe(names) for event in self.turn.events[1:]]
        first = f"{self.number}. {names[self.turn.seat]} plays {self.turn.move}"
        if self.judged:
            first, told = headline(self.judged), told + reasons(self.judged)
        return [first, *(f"    {line}" for line in told)]

    def as_json(self) -> dict[str, Any]:
        fields = {"number": self.number, "seat": self.turn.seat, "move": str(self.turn.move)}
        return fields | dict(plain(self.judged) or {}) | {"events": list(map(str, self.turn.events))}


def replayed(recording: Recording, review: Review | None) -> list[Replayed]:
    judged = {move.number: move for move in review.moves} if review else {}
    turns = enumerate(turns_of(recording.last), start=1)
    return [Replayed(number, turn, judged.get(number)) for number, turn in turns]


def summary(review: Review, names: Sequence[str]) -> list[str]:
    """A line for each seat that was judged."""
    return [
        f"{names[seat]}: lost {lost:.0%} of a win by the moves, and had {review.luck[seat]:+.0%} of luck."
        for seat, lost in review.lost.items()
    ]
