"""The expert, with its models of hands and opponents."""
