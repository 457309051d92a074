"""What lies on the table, and how that reads as text."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from beastbar.model.bar.cards import Card, Kind, card_in_words
from beastbar.model.bar.rules import Rules, scores_of


@dataclass(frozen=True)
class Board:
    """`hands` and `asides` have only the seats that are shown. `to_move` is None once the game is over."""

    rules: Rules
    names: Sequence[str]
    to_move: int | None
    queue: Sequence[Card]
    bar: Sequence[Card]
    drain: Sequence[Card]
    hands: Mapping[int, Sequence[Kind]]
    asides: Mapping[int, Sequence[Kind]]

    def score(self, seat: int) -> int:
        return scores_of(self.rules, self.bar, len(self.names))[seat]

    @property
    def heading(self) -> str:
        state = "The game is over" if self.to_move is None else f"{self.names[self.to_move]} to move"
        return f"{state[0].upper()}{state[1:]} ({self.rules})"

    def _listed(self, cards: Iterable[Card]) -> str:
        return _joined(card_in_words(card, self.names) for card in cards)

    def __str__(self) -> str:
        lines = [self.heading]
        for seat, hand in self.hands.items():
            lines.append(f"Hand of {self.names[seat]}: {_joined(hand)}")
            if self.asides[seat]:
                lines.append(f"Set aside: {_joined(self.asides[seat])}")
        scores = (f"{self.score(seat)} for {name}" for seat, name in enumerate(self.names))
        lines.append(f"Queue, entrance first: {self._listed(self.queue)}")
        lines += [f"Bar: {self._listed(self.bar)}", f"Drain: {self._listed(self.drain)}"]
        return "\n".join([*lines, f"Score: {_joined(scores)}"])


def _joined(words: Iterable[object]) -> str:
    return ", ".join(map(str, words)) or "empty"


def seat_names(players: int) -> list[str]:
    """The names of seats that have no colours."""
    return [f"seat {seat}" for seat in range(players)]
