"""The ways to play Beasty Bar."""
