"""The public position from which a game's record starts, and whether one is possible."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from beastbar.bar.pictures.boards import seat_names
from beastbar.model.bar.cards import Card, Kind, as_cards, as_seat
from beastbar.model.bar.rules import Rules, as_queue, check_in_play, deck_size, kinds_of


@dataclass(frozen=True, slots=True)
class Start:
    """The cards on the table, and the seat to move. A new game starts without cards."""

    first: int
    queue: tuple[Card, ...] = ()
    bar: tuple[Card, ...] = ()
    drain: tuple[Card, ...] = ()

    @property
    def cards(self) -> tuple[Card, ...]:
        return self.queue + self.bar + self.drain

    def played(self, seat: int) -> list[Kind]:
        return sorted(card.species for card in self.cards if card.owner == seat)


def as_start(
    rules: Rules,
    players: int,
    first: object,
    queue: object,
    bar: object,
    drain: object,
    names: Sequence[str] = (),
) -> Start:
    """Refuses a position that cannot be. Only the queue's order is not questioned."""
    names, kinds = names or seat_names(players), kinds_of(rules)
    start = Start(
        as_seat(first, players),
        as_queue(queue, rules),
        as_cards("bar", bar, kinds),
        as_cards("drain", drain, kinds),
    )
    check_in_play(rules, (card.species for card in start.cards))
    for card, copies in Counter(start.cards).items():
        if card.owner >= players:
            raise ValueError(f"{card} is there, but the seats are 0 to {players - 1}")
        if copies > 1:
            zones = [zone for zone in ("queue", "bar", "drain") if card in getattr(start, zone)]
            raise ValueError(
                f"{names[card.owner]}'s {card.species} is there {copies} times, in the {' and '.join(zones)}"
            )
    if len(start.bar) % rules.admit:
        fault = (
            "an odd count, but animals enter it in pairs"
            if rules.admit == 2
            else f"but animals enter it {rules.admit} at a time"
        )
        raise ValueError(f"the bar holds {len(start.bar)}, {fault}")
    if len(start.drain) < len(start.bar) // rules.admit:
        raise ValueError(
            f"the drain holds {len(start.drain)}, but {len(start.bar)} animals in the bar mean "
            f"that at least {len(start.bar) // rules.admit} went down the drain"
        )
    order = [(start.first + ahead) % players for ahead in range(players)]
    counts = [len(start.played(seat)) for seat in order]
    if counts != sorted(counts) or counts[-1] > counts[0] + 1:
        played = ", ".join(f"{names[seat]} {count}" for seat, count in zip(order, counts, strict=True))
        raise ValueError(
            f"it cannot be {names[start.first]}'s turn with these counts of cards played: {played}; "
            "is a card missing from the queue, bar or drain?"
        )
    if counts[-1] > deck_size(rules):
        raise ValueError(
            f"{names[order[-1]]} has played {counts[-1]} cards, but a deck has {deck_size(rules)}"
        )
    return start


def check_hand(
    start: Start, hand: Sequence[Kind], aside: Sequence[Kind], rules: Rules, name: str = ""
) -> None:
    """The hand and the cards set aside are those of the seat to move."""
    name, played = name or f"seat {start.first}", start.played(start.first)
    check_in_play(rules, hand)
    for species in hand:
        if species in played:
            raise ValueError(f"{name}'s {species} is in the hand, but has been played too")
    for species in aside:
        if species in (*hand, *played):
            raise ValueError(
                f"{name}'s {species} is set aside, so it cannot be in the hand or have been played"
            )
    expected = min(rules.hand_size, deck_size(rules) - len(played))
    if len(hand) != expected:
        raise ValueError(
            f"the hand has {len(hand)} cards, but {name} holds {expected} after playing {len(played)}"
        )
