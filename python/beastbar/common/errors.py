"""The errors that bad input raises, and help with wording them."""

import difflib
import reprlib
from collections.abc import Iterable


class ParseError(ValueError):
    """Text or a file is malformed."""


class IllegalMoveError(ValueError):
    """A well-formed move that the position does not allow."""


_short = reprlib.Repr()
_short.maxstring = _short.maxother = 80


def quote(value: object) -> str:
    """A value as a message shows it: short, and with control characters escaped."""
    if isinstance(value, int) and abs(value) > 10**40:
        return "a number of over 40 digits"
    try:
        return _short.repr(value)
    except ValueError:  # Python refuses to print a huge integer, even inside a list
        return f"a huge {type(value).__name__}"


def unknown(kind: str, text: object, known: Iterable[str]) -> ParseError:
    """The error for a name that is not among the known ones. It suggests the nearest."""
    names = list(known)
    nearest = difflib.get_close_matches(text[:80].lower(), names, n=1) if isinstance(text, str) else []
    advice = f"did you mean {nearest[0]!r}?" if nearest else f"choose from {', '.join(names[:40])}"
    return ParseError(f"unknown {kind} {quote(text)}; {advice if names else 'there are none'}")
