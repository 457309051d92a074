"""Moves, positions and games in words: as people type them, and as they are told."""
