"""Beast Arena in plain Python, to be read beside docs/arena.md."""
