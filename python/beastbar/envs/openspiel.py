"""Importing this registers "beasty_bar" and "beast_arena" with OpenSpiel.

Their states have one method more than OpenSpiel's: ``view(seat)`` returns what a seat knows, by default the
one to move, so that a policy can choose from it.
"""

from beastbar.common.extras import needs
from beastbar.envs._openspiel import arena, bar

with needs("openspiel"):
    import pyspiel

__all__: list[str] = []

pyspiel.register_game(bar.TYPE, bar.BarGame)
pyspiel.register_game(arena.TYPE, arena.ArenaGame)
