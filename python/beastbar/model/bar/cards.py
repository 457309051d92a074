"""Species and cards."""

from __future__ import annotations

import functools
from collections.abc import Iterator, KeysView, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any, Self, TypeAlias, TypeVar

from beastbar.common import checks
from beastbar.common.errors import ParseError, quote, unknown
from beastbar.common.mappings import Lenient
from beastbar.model.bar.animals import Animal
from beastbar.model.bar.strengths import Strength

MAX_PLAYERS = 4
LONGEST_QUEUE = 5  # under any rules, the door opens when so many animals are queued


class Species(Strength, Enum):
    """The twelve animals. The value is the strength, from the skunk's 1 to the lion's 12.

    A species compares and calculates as its strength, but is no integer: ``int(species)`` gives that.

    Attributes
    ----------
    strength : int
        The same as its value. An `Animal` has it too.

    Examples
    --------
    >>> import beastbar as bb
    >>> bb.Species("lion") is bb.Species(12) is bb.Species.LION
    True
    """

    SKUNK = 1
    PARROT = 2
    KANGAROO = 3
    MONKEY = 4
    CHAMELEON = 5
    SEAL = 6
    ZEBRA = 7
    GIRAFFE = 8
    SNAKE = 9
    CROCODILE = 10
    HIPPO = 11
    LION = 12

    def __init__(self, strength: int) -> None:
        self.strength = strength

    def __str__(self) -> str:
        return self.name.lower()

    @classmethod
    def _missing_(cls, value: object) -> Species:
        return cls(as_species(value).strength)


Kind: TypeAlias = Species | Animal  # the animal on a card
SpeciesLike: TypeAlias = Kind | str | int


class Kinds(tuple[Kind, ...]):
    """The twelve of one deck, weakest first."""

    @functools.cached_property
    def by_name(self) -> dict[str, Kind]:
        return {str(kind): kind for kind in self}


OURS = Kinds(Species)


def as_species(value: object, kinds: Kinds = OURS) -> Kind:
    """A name or a strength is looked up among `kinds`."""
    if isinstance(value, Species | Animal):
        return value
    if not isinstance(value, str):
        return kinds[checks.whole_number("a species, if not a name,", value, 1, len(kinds)) - 1]
    name = value.strip().lower()
    if name in kinds.by_name:
        return kinds.by_name[name]
    if name in OURS.by_name:
        raise ParseError(f"the {name} is not in play: the {kinds[OURS.by_name[name] - 1]} has its place")
    raise unknown("species", value, kinds.by_name)


K = TypeVar("K", Kind, str)
T = TypeVar("T")


class _Keys(KeysView[K]):
    """Unlike a dict's own keys, these ask their mapping what it contains."""

    def __reversed__(self) -> Iterator[K]:
        return reversed(list(self))

    def __repr__(self) -> str:
        return f"dict_keys({list(self)})"


class BySpecies(Lenient[K, T]):
    """A dict in which a species and its name are the same key, for ``[]``, ``in`` and `get` alike."""

    def _stored(self, key: Any) -> Any:
        """The key as this dict spells it, if it is there."""
        name = str(key).strip().lower() if isinstance(key, str | Strength) else ""
        return next((stored for stored in self if str(stored) == name), key)

    def keys(self) -> Any:
        """The keys, among which either spelling is found."""
        return _Keys(self)

    def copy(self) -> Self:
        """A shallow copy that takes both spellings too."""
        return type(self)(self)


@dataclass(frozen=True, order=True, slots=True, init=False)
class Card:
    """One animal of one seat. Raises ValueError if there is no such species or seat.

    Attributes
    ----------
    species : Species or Animal
        One of ours may be given as a name or a strength.
    owner : int
        The seat, from 0 to 3.
    """

    species: Kind
    owner: int

    def __init__(self, species: SpeciesLike, owner: int) -> None:
        object.__setattr__(self, "species", as_species(species))
        object.__setattr__(self, "owner", checks.whole_number("a card's owner", owner, 0, MAX_PLAYERS - 1))

    def __str__(self) -> str:
        return f"seat {self.owner}'s {self.species}"

    def __repr__(self) -> str:
        return f"Card({str(self.species)!r}, {self.owner})"


def card_in_words(card: Card, names: Sequence[str] | None) -> str:
    """Such as "blue lion", or "seat 1's lion" where the seats have no names but their numbers."""
    is_named = names and names[card.owner] != f"seat {card.owner}"
    return f"{names[card.owner]} {card.species}" if names and is_named else str(card)


CardLike: TypeAlias = Card | tuple[SpeciesLike, int]


def as_card(value: object, kinds: Kinds = OURS) -> Card:
    if isinstance(value, Card):
        return value
    if isinstance(value, tuple | list) and len(value) == 2:
        return Card(as_species(value[0], kinds), value[1])
    raise ValueError(f"a card is a Card or a (species, owner) pair, not {quote(value)}")


def as_cards(
    zone: str, cards: object, kinds: Kinds, most: int = MAX_PLAYERS * len(Species)
) -> tuple[Card, ...]:
    return tuple([as_card(card, kinds) for card in checks.items(f"the cards in the {zone}", cards, 0, most)])


def as_players(players: object) -> int:
    return checks.whole_number("players", players, 2, MAX_PLAYERS)


def as_seat(seat: object, players: int = MAX_PLAYERS, name: str = "seat") -> int:
    return checks.whole_number(name, seat, 0, players - 1)


def distinct_species(name: str, values: object, kinds: Kinds, fewest: int = 0) -> tuple[Kind, ...]:
    listed = checks.items(f"the cards in {name}", values, fewest, len(kinds))
    found = tuple(as_species(value, kinds) for value in listed)
    for species in found:
        if found.count(species) > 1:
            raise ValueError(f"{name} has the {species} twice; a seat has each species once")
    return found


Decks: TypeAlias = tuple[tuple[Kind, ...], ...]
