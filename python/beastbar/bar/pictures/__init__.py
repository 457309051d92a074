"""The animals and the table as pictures and as text."""
