"""Long runs: chunks, workers, estimates and results. Nothing here knows a game."""
