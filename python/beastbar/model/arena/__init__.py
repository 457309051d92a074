"""Beast Arena's moves, events and rules."""
