"""Beasty Bar on the compiled core: games, views, policies and simulation."""
