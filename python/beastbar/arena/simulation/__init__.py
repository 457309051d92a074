"""Many hands or sessions of Beast Arena."""
