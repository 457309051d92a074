"""Beast Arena: the table, then players and playouts."""
