"""The rules in plain Python, to be read beside docs/rules.md. Tests hold the compiled core equal to them."""

from beastbar.reference.game import Game
from beastbar.reference.turn import resolve

__all__ = ["Game", "resolve"]
