"""Both games in the terminal. It holds no rules, and only the command imports it."""

from beastbar.common.extras import needs

with needs("tui"):
    import textual  # noqa: F401
