"""One module for each player."""
