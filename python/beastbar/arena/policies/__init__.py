"""The ways to play Beast Arena."""
