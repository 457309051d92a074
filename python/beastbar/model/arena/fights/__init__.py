"""Beast Arena's chart of fights, for both engines: the sample deck, and owners' spreadsheets."""
