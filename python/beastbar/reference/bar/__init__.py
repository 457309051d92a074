"""Beasty Bar in plain Python, to be read beside docs/rules.md."""
