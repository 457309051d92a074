"""Beasty Bar: rules, then the kernel, players and tallies, then what drives whole games."""
