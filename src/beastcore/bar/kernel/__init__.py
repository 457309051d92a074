"""Blocks of games played in step, compiled once for each instruction set."""
