"""The weights of the learned evaluation: shipped, stored and trained."""
