"""Positions as text, and the render modes that show it."""

from collections.abc import Iterable, Sequence

from beastbar import arena
from beastbar.bar.game.state import View
from beastbar.common.errors import quote


def check_render_mode(mode: str | None, modes: Sequence[str]) -> str | None:
    if mode not in (None, *modes):
        raise ValueError(f"render_mode is {', '.join(map(repr, modes))} or None, not {quote(mode)}")
    return mode


def rendered(text: str, mode: str | None) -> str | None:
    if mode == "human":
        print(text)
    return text if mode == "ansi" else None


def _listed(things: Iterable[object]) -> str:
    return ", ".join(map(str, things)) or "-"


def bar_text(view: View) -> str:
    zones = {"hand": view.hand, "queue": view.queue, "bar": sorted(view.bar), "drain": sorted(view.drain)}
    state = "game over" if view.is_over else f"seat {view.to_move} to move"
    lines = (f"{name}: {_listed(cards)}" for name, cards in zones.items())
    return "\n".join([f"seat {view.seat}; scores {_listed(view.scores)}; {state}", *lines])


def arena_text(view: arena.View) -> str:
    return "\n".join([f"seat {view.seat}; pot {view.pot}; stake {view.stake}", *map(str, view.history)])
