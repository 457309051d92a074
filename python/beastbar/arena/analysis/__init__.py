"""Questions about Beast Arena."""
