"""Weighing moves: trying and rating every legal move of many games at once."""
