"""Crowds: many games that are each at a turn of their own, as in a Batch."""
