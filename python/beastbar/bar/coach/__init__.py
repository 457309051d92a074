"""What to play, what the others hold, and what went wrong in a game."""
