"""Runs a formula over arrays. Nothing here knows a game."""
