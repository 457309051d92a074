"""A position as a command read it, so that its user can check it against the table."""

from collections.abc import Sequence

from beastbar.bar.game.state import View, board_of
from beastbar.bar.pictures.boards import seat_names
from beastbar.model.bar.cards import Card


def _zones(view: View) -> dict[str, tuple[Card, ...]]:
    return {"queue": view.queue, "bar": view.bar, "drain": view.drain}


def _played(view: View, names: Sequence[str]) -> dict[str, int]:
    owners = [card.owner for cards in _zones(view).values() for card in cards]
    return {name: owners.count(seat) for seat, name in enumerate(names)}


def as_json(view: View, colours: Sequence[str] | None) -> dict[str, object]:
    """The position as JSON. Without colours, the seats go by their numbers."""
    names = list(colours or seat_names(view.players))
    zones = {
        zone: [{"colour": names[card.owner], "species": str(card.species)} for card in cards]
        for zone, cards in _zones(view).items()
    }
    hand = list(map(str, view.hand))
    own = {"order": names, "me": names[view.seat], "hand": hand}
    return {**own, **zones, "played": _played(view, names), "code": view.code}


def unplayed_in_words(view: View, names: Sequence[str]) -> list[str]:
    """A line for each seat that lists its unplayed cards."""
    return [
        f"Unplayed by {name}: {', '.join(map(str, view.unplayed(seat))) or 'none'}"
        for seat, name in enumerate(names)
    ]


def as_text(view: View, colours: Sequence[str] | None) -> str:
    """The position as text. Without colours, the seats go by their numbers."""
    names = colours or seat_names(view.players)
    played = ", ".join(f"{name} {count}" for name, count in _played(view, names).items())
    return f"{board_of([view], names)}\nCards played: {played}\nCode: {view.code}"
