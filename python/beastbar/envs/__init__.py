"""Adapters for research frameworks. Each is an extra, and none holds any rules."""
