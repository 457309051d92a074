"""One game of Beasty Bar: its state, views, saves and narration."""
