"""The words of Beast Arena, shared by both engines."""
