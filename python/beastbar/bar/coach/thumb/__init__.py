"""Rules of thumb: short lists of plain rules that a person can take to the table."""
