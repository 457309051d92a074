"""Bits, random streams, halting and the processor. Nothing here knows a game."""
