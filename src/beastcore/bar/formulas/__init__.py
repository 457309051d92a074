"""What the names of a formula mean in Beasty Bar."""
