"""How `strong`, and a response to any policy, are learned."""
