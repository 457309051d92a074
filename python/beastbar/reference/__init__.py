"""The rules in plain Python, to be read beside the manual. Tests hold the compiled core equal to them."""

from beastbar.reference.arena.table import ArenaTable
from beastbar.reference.bar.game import Game
from beastbar.reference.bar.turn import resolve

__all__ = ["ArenaTable", "Game", "resolve"]
