"""The learned evaluation: what it sees, and how it is worked out."""
