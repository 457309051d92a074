"""What to do in a hand, what the others hold, and how a session went."""
