"""The rules of Beasty Bar. All else in the core derives from these files."""
