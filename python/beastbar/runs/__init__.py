"""Long runs: chunks, workers, checkpoints and results. Nothing here knows a game."""
