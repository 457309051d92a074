"""One session of Beast Arena, and each seat's view of it."""
