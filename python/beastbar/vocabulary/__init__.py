"""The words of Beasty Bar, shared by both engines."""
