"""The commands themselves. `cli.app` puts them in a tree."""
