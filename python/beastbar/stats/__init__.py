"""Estimates and their intervals. Nothing here knows a game."""
