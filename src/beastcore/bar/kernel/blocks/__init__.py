"""Playing a block: many games that are all at the same turn."""
