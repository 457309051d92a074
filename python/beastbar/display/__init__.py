"""Text and grids of figures, for a terminal, a notebook or pandas. Nothing here knows a game."""
