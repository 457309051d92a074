"""From the text of a formula to a program of plain data. Nothing here knows a game, or runs the text."""
