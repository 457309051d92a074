"""What a game tells the parser about its names."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

# Every game has the functions of numbers, and a game with zones also has those of zones.
OF_NUMBERS = ("abs", "best", "min", "max")
OF_ZONES = ("len", "total", "strongest", "weakest", "mine", "theirs")


class Varies(Enum):
    """What a name's value changes with, within one decision."""

    NEVER = auto()
    WITH_THE_MOMENT = auto()  # before the move it is one thing, and after it another
    WITH_THE_MOVE = auto()


@dataclass(frozen=True)
class Names:
    """The built-in names of one game."""

    constants: Mapping[str, float]
    values: Mapping[str, Varies]
    functions: Mapping[str, Varies] = field(default_factory=dict)  # each takes one number
    places: Mapping[str, int] = field(default_factory=dict)  # the functions of a place, and the last place
    zones: Mapping[str, Varies] = field(default_factory=dict)
    own_zones: frozenset[str] = frozenset()  # other seats' part of these is hidden
    moments: tuple[str, ...] = ()  # functions that move their argument in time
    known_afterwards: frozenset[str] = frozenset()  # These are known only for the move played.
    policies: frozenset[str] = frozenset()  # each may be a whole last line
    refused: Mapping[str, str] = field(default_factory=dict)  # names and calls, each with the reason
    if_unknown: str = ""  # more advice on a name that is not known
