"""Studies of the game itself. Each module answers one question."""
