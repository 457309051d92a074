"""Questions about strategy, answered by simulation."""
