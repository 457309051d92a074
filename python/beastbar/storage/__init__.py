"""Reading and writing files. Nothing here knows a game."""
