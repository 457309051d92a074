"""A position as a command read it, so that its user can check it against the table."""

from collections.abc import Sequence

from beastbar.bar.game.state import View
from beastbar.model.bar.cards import Card


def _names(view: View, colours: Sequence[str] | None) -> list[str]:
    return list(colours or (f"seat {seat}" for seat in range(view.players)))


def _zones(view: View) -> dict[str, tuple[Card, ...]]:
    return {"queue": view.queue, "bar": view.bar, "drain": view.drain}


def _played(view: View, names: Sequence[str]) -> dict[str, int]:
    owners = [card.owner for cards in _zones(view).values() for card in cards]
    return {name: owners.count(seat) for seat, name in enumerate(names)}


def as_json(view: View, colours: Sequence[str] | None) -> dict[str, object]:
    """Without colours, the seats go by their numbers."""
    names = _names(view, colours)
    zones = {
        zone: [{"colour": names[card.owner], "species": str(card.species)} for card in cards]
        for zone, cards in _zones(view).items()
    }
    hand = list(map(str, view.hand))
    return {"order": names, "me": names[view.seat], "hand": hand, **zones, "played": _played(view, names)}


def as_text(view: View, colours: Sequence[str] | None) -> str:
    """Without colours, the seats go by their numbers."""
    names = _names(view, colours)
    lines = [f"Hand of {names[view.seat]}: {', '.join(map(str, view.hand)) or 'empty'}"]
    if view.set_aside:
        lines.append(f"Set aside: {', '.join(map(str, view.set_aside))}")
    for zone, cards in _zones(view).items():
        label = "Queue, entrance first" if zone == "queue" else zone.capitalize()
        lines.append(
            f"{label}: {', '.join(f'{names[card.owner]} {card.species}' for card in cards) or 'empty'}"
        )
    played = ", ".join(f"{name} {count}" for name, count in _played(view, names).items())
    return "\n".join([*lines, f"Cards played: {played}"])
