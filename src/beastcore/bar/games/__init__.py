"""What drives many games at once."""
