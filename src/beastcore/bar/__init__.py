"""Beasty Bar: pipeline, then tables, then kernels, players and playouts."""
