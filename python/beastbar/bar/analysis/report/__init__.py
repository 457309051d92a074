"""The studies as one web page."""
