"""Users' text, made safe to print."""


def printable(text: str) -> str:
    """With control characters spelled out, so that no terminal acts on them."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def counted(count: int, noun: str) -> str:
    """Such as "1 card" or "2 cards"."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"
