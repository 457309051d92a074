"""Beasty Bar's cards, moves, rules and events."""
