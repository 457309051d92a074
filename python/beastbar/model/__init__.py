"""The plain Python values that the reference and the compiled engine share."""
