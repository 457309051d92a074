"""The rules in plain Python, to be read beside the manual. Tests hold the compiled core equal to them."""

from beastbar.reference.arena import ArenaTable
from beastbar.reference.game import Game
from beastbar.reference.turn import resolve

__all__ = ["ArenaTable", "Game", "resolve"]
