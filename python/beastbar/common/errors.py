"""The errors that bad input raises, and help with wording them."""

import difflib
import reprlib
from collections.abc import Iterable


class ParseError(ValueError):
    """Text or a file is malformed."""


class IllegalMoveError(ValueError):
    """A well-formed move that the position does not allow."""


_GAMES = {"bar": "Beasty Bar", "arena": "Beast Arena"}  # by the name of their folders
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


def _game_of(kind: type) -> str | None:
    package, *folders = kind.__module__.split(".")
    games = [_GAMES[folder] for folder in folders if folder in _GAMES]
    return games[0] if package == "beastbar" and games else None


def namesake(name: str, value: object, kind: type) -> str | None:
    """The message for a value of another class of the same name, as the two games' View and Rules are."""
    for other in type(value).__mro__:
        if other.__name__ == kind.__name__ and other is not kind:
            wanted, given = _game_of(kind), _game_of(other)
            if not (wanted and given and wanted != given):
                wanted, given = kind.__module__, other.__module__
            return f"{name} must be a {kind.__name__} of {wanted}, but this one is of {given}"
    return None


def of_other_game(value: object, kind: type) -> str | None:
    """The game that the value belongs to, if that is not the game of `kind`."""
    games = [_game_of(other) for other in type(value).__mro__]
    return next((game for game in games if game not in (None, _game_of(kind))), None)


def unknown(kind: str, text: object, known: Iterable[str]) -> ParseError:
    """The error for a name that is not among the known ones. It suggests the nearest."""
    names = list(known)
    nearest = difflib.get_close_matches(text[:80].lower(), names, n=1) if isinstance(text, str) else []
    advice = f"did you mean {nearest[0]!r}?" if nearest else f"choose from {', '.join(names[:40])}"
    return ParseError(f"unknown {kind} {quote(text)}; {advice if names else 'there are none'}")
