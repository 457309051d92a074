"""Advice as its user meets it: a list of moves that prints as a table."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from beastbar.bar.game.state import View
from beastbar.bar.notation.narration import effect
from beastbar.bar.pictures.boards import seat_names
from beastbar.common.plain import plain
from beastbar.display.grids import Grid
from beastbar.display.shown import Shown
from beastbar.display.text import percent
from beastbar.model.bar.moves import Move
from beastbar.stats.estimates import Estimate


@dataclass(frozen=True)
class Advice:
    """What `advise` thinks of one move.

    Attributes
    ----------
    move : Move
        A legal move.
    win_share : Estimate
        Its share of the win if all seats play on well. The interval is that of the sampling.
    exact : bool
        Whether the share was solved or is already certain, and so is not estimated.
    frequency : float or None
        Where the share is that against an `equilibrium`: how often that plays the move with this hand.
    win, draw : float
        The chances of winning alone, and of sharing the win.
    line : tuple of Move
        The moves likely to follow, the opponent's answer first. It may not hold those cards.
    """

    move: Move
    win_share: Estimate
    exact: bool
    frequency: float | None = None
    win: float = 0.0
    draw: float = 0.0
    line: tuple[Move, ...] = ()


def verdict(advice: Advice) -> str:
    """A move's outcome in words, such as "forces a draw", or "48% to win, 3% to draw"."""
    if advice.exact:
        return "forces a win" if advice.win else "forces a draw" if advice.draw else "loses to best play"
    draws = f", {percent(advice.draw)} to draw" if advice.draw >= 0.005 else ""
    return f"{percent(advice.win)} to win{draws}"


def mix_of(ranking: Sequence[Advice], name: Callable[[Move], str] = str) -> str:
    """Such as "lion 70% of the time, seal 30%", or nothing unless moves should be mixed."""
    parts = sorted(((option.frequency, option.move) for option in ranking if option.frequency), reverse=True)
    if len(parts) < 2:
        return ""
    first, *others = (f"{name(move)} {frequency:.0%}" for frequency, move in parts)
    return f"{first} of the time, {', '.join(others)}"


def assumptions(view: View, ranking: Sequence[Advice]) -> list[str]:
    """What the figures rest on that have no sampling error."""
    notes = []
    if any(option.frequency is not None and not option.exact for option in ranking):
        hands = "that the opponent's moves so far were sound, which shows what it may hold"
        if len(view.history) < len(view.queue + view.bar + view.drain):
            hands = "that all of the opponent's hands are equally likely, since the history is not known"
        notes.append(f"These shares have no sampling error. They assume perfect play from here, and {hands}.")
    if any(option.exact for option in ranking):
        notes.append("A forced result assumes perfect play from here, and holds whatever cards are hidden.")
    return notes


class Ranking(Shown, list[Advice]):
    """The list that `advise` returns."""

    def __init__(self, options: Iterable[Advice], view: View, names: Sequence[str] | None = None) -> None:
        super().__init__(options)
        self._view, self._names = view, names

    def to_dict(self) -> dict[str, Any]:
        """The options, each with its effect in words, and what their figures assume."""
        options = [
            plain(option) | {"effect": effect(self._view.preview(option.move), self._names)}
            for option in self
        ]
        return {"notes": assumptions(self._view, self), "options": options}

    def _heading(self) -> str:
        mix = mix_of(self)
        advice = [f"Mix your moves here, so that they do not give your hand away: {mix}."] if mix else []
        return " ".join([f"Advice under {self._view.rules}.", *assumptions(self._view, self), *advice])

    def _grids(self) -> dict[str, Grid]:
        name = (self._names or seat_names(self._view.players))[self._view.seat]
        rows = []
        for option in self:
            share = verdict(option) if option.exact else option.win_share
            does = effect(self._view.preview(option.move), self._names)
            rows.append((option.move, option.win, option.draw, share, does))
        columns = {"move": "", "win": "%", "draw": "%", "win_share": "%", "what_it_does": ""}
        return {"moves": Grid(f"Moves for {name}, best first", columns, rows)}
