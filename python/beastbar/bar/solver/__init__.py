"""Perfect play for two players, with open cards or with hidden hands."""
