"""Errors, checks, files and tables: what every layer needs, and no game."""
