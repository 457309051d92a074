"""Errors, checks on values and the text of policies: what every layer needs, and no game."""
