"""Questions about Beasty Bar: advice, comparisons and studies."""
