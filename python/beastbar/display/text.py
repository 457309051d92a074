"""Users' text, made safe to print, and common phrases."""

import os
import re
import shlex
from collections.abc import Sequence


def printable(text: str) -> str:
    """Spell out control characters, so that no terminal acts on them."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def for_shell(*words: str) -> str:
    """Quote the words of a command as this system's shell reads them."""
    if os.name == "nt":
        return " ".join(word if re.fullmatch(r"[\w.:/\\-]+", word) else f'"{word}"' for word in words)
    return shlex.join(words)


def counted(count: int, noun: str) -> str:
    """A count with its noun, such as "1 card" or "2 cards"."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def listed(words: Sequence[str]) -> str:
    """Join words as in "a, b and c"."""
    return " and ".join(filter(None, (", ".join(words[:-1]), words[-1])))


def percent(chance: float) -> str:
    """Only what is sure reads as 0% or 100%."""
    return f"{min(max(chance, 0.01), 0.99) if 0 < chance < 1 else chance:.0%}"
