"""The queue as the functions of an own animal see it."""

from dataclasses import dataclass, field
from typing import TypeAlias

from beastbar.model.bar.strengths import Strength


class Name(str):
    """An animal's name, which also equals a `Species` or an `Animal` of that name."""

    was_hashed = False

    def __eq__(self, other: object) -> bool:
        return super().__eq__(str(other).lower() if isinstance(other, str | Strength) else other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        self.was_hashed = True
        return super().__hash__()


class SpeciesInSetError(Exception):
    """A name was looked for among species by its hash, which could never find it."""


class ProbingName(Name):
    """It hashes as its species does, so it meets any such key of a set or a dict, and tells on it."""

    def __init__(self, kind: Strength) -> None:
        self._strength = kind.strength

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Strength):
            raise SpeciesInSetError
        return super().__eq__(other)

    def __hash__(self) -> int:
        return self._strength


@dataclass(frozen=True, slots=True, eq=False)
class Queued:
    """An animal of the line. Only the one that acts has a choice other than 0.

    It equals its name, its species and its strength, but no other animal of the line.
    """

    name: Name
    strength: int
    choice: int
    _place: int = field(repr=False)
    _hashed_as: object = field(repr=False)  # its name or its strength, since no one hash can suit both

    def __eq__(self, other: object) -> bool:
        if type(other) is Queued:
            return self is other
        return self.name == str(other) if isinstance(other, str | Strength) else self.strength == other

    def __hash__(self) -> int:
        return hash(self._hashed_as)

    def __str__(self) -> str:
        return str(self.name)


Line: TypeAlias = list[Queued]
