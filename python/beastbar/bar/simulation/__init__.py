"""Many games of Beasty Bar at once."""
