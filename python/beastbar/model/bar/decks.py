"""The twelve animals of some rules, and their moves."""

import functools
import hashlib
import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Self

from beastbar.common import checks
from beastbar.common.errors import ParseError, namesake, quote
from beastbar.display.waiting import waiting
from beastbar.model.bar.animals import Animal, card_of, restored
from beastbar.model.bar.behaviours import MAX_CHOICE, Behaviour, behaviour_of
from beastbar.model.bar.cards import OURS, Kind, Kinds, Species
from beastbar.model.bar.moves import MOVES, OUR_CHOICES, Choices, Move, find_move, moves_of

_STEPS_AN_ANIMAL = 100  # of the progress that is shown


class Deck(tuple[Animal, ...]):
    """The own animals of some rules, weakest first, with all that follows from them."""

    kinds: Kinds  # all twelve
    behaviours: tuple[Behaviour, ...]
    moves: tuple[Move, ...]  # by number; those of an animal that has been replaced are never legal
    playable: tuple[Move, ...]  # without those, in the order in which a position's code counts them
    digest: str
    compiled: object = None  # the core's part
    codec: Any = None  # and that of the code which speaks to the core
    parts: dict[
        frozenset[str], "Deck"
    ]  # by their names, the decks of some of its animals that were asked for
    _by_text: dict[str, Move]

    def __new__(cls, own: Sequence[Animal] = (), behaviours: Sequence[Behaviour] = ()) -> Self:
        deck = super().__new__(cls, own)
        deck.kinds, deck.behaviours, deck.parts = _kinds_with(own), tuple(behaviours), {}
        own_choices: Choices = {
            animal: (does.choices, does.copied) for animal, does in zip(own, behaviours, strict=True)
        }
        deck.playable = moves_of(deck.kinds, {**OUR_CHOICES, **own_choices}, MOVES) if own else MOVES
        deck.moves = tuple({move.index: move for move in (*MOVES, *deck.playable)}.values())
        deck._by_text = {str(move): move for move in deck.playable}
        deck.digest = hashlib.sha256(json.dumps(deck.described()).encode()).hexdigest()[:16]
        return deck

    def move(self, value: object) -> Move:
        """From a move of any deck, an animal or a text. Raises ValueError if it is none of this deck's."""
        if type(value) is Move and value.index < len(self.moves) and self.moves[value.index] is value:
            return value
        if isinstance(value, Move | Species | Animal | str):
            return find_move(str(value), self._by_text)
        raise ValueError(
            namesake("a move", value, Move)
            or f"a move is a Move, a Species or text such as 'parrot:2', not {quote(value)}; "
            f"for an index use {'rules.moves[index]' if self else 'Move.from_index'}"
        )

    def behaviour(self, animal: Animal) -> Behaviour:
        """What one of its own animals does."""
        self.check_can_play()
        return self.behaviours[self.index(animal)]

    def described(self) -> list[dict[str, Any]]:
        """As a file names the animals."""
        return [
            card_of(animal)
            | {"digest": does.digest, "choices": list(does.choices), "copied": list(does.copied)}
            for animal, does in zip(self, self.behaviours, strict=True)
        ]

    def check_can_play(self) -> None:
        if not all(does.action_table for does in self.behaviours):
            raise ValueError(
                f"these rules came from a file, which holds no code; to play, it needs {in_words(self)}"
            )

    def for_core(self) -> tuple[list[tuple[int, int, int]], list[tuple[int, int, bool, bytes, bytes]]]:
        moves = [(0, 0, 0)] * len(self.moves)  # no hand holds species 0
        for move in self.playable:
            moves[move.index] = (move.species.strength, move.acts_as.strength, move.choice or 0)
        return moves, [
            (animal.strength, int(OURS.by_name.get(animal.name, 0)), animal.recurs, *does[3:])
            for animal, does in zip(self, self.behaviours, strict=True)
        ]

    def __eq__(self, other: object) -> bool:
        return self.digest == other.digest if isinstance(other, Deck) else super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self.digest)

    def __deepcopy__(self, memo: object) -> Self:
        return self

    @functools.cached_property
    def _packed(self) -> tuple[tuple[Any, ...], ...]:
        return tuple((*does[:3], *map(zlib.compress, does[3:])) for does in self.behaviours)

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker gets the tables, and so needs none of the code."""
        return _unpacked, (self.digest, tuple(self), self._packed)


@functools.lru_cache(maxsize=8)
def _unpacked(digest: str, own: tuple[Animal, ...], packed: tuple[tuple[Any, ...], ...]) -> Deck:
    behaviours = [Behaviour._make((*does[:3], *map(zlib.decompress, does[3:]))) for does in packed]
    return Deck(own, behaviours) if own else USUAL_DECK


def _kinds_with(own: Iterable[Animal]) -> Kinds:
    by_strength: dict[int, Kind] = {}
    for animal in own:
        if other := by_strength.get(animal.strength):
            raise ValueError(
                f"the {other} and the {animal} both have strength {animal.strength}; a deck has one of each"
            )
        by_strength[animal.strength] = animal
    kinds = Kinds(by_strength.get(species.strength, species) for species in Species)
    for kind in kinds:
        if (other := kinds.by_name[str(kind)]) is not kind:
            raise ValueError(
                f"the name {quote(str(kind))} is taken: those of strength {kind:d} and {other:d} both have it"
            )
    return kinds


USUAL_DECK = Deck()


def in_words(animals: Iterable[object]) -> str:
    *others, last = (f"the {animal}" for animal in animals)
    return f"{', '.join(others)} and {last}" if others else last


def _examined(own: Sequence[Animal]) -> Deck:
    """Nothing is remembered, since a function acts otherwise once a value that it reads has changed."""
    kinds, behaviours = _kinds_with(own), list[Behaviour]()
    with waiting(f"Working out every turn of {in_words(own)}", _STEPS_AN_ANIMAL * len(own)) as report:
        for animal in own:
            behaviours.append(
                behaviour_of(
                    animal, kinds, lambda share: report(int(_STEPS_AN_ANIMAL * (len(behaviours) + share)))
                )
            )
    return Deck(own, behaviours)


def as_animals(animals: object) -> list[Animal]:
    listed = checks.items("the animals", [animals] if isinstance(animals, Animal) else animals, 0, 1000)
    return [checks.instance("each of the animals", animal, Animal) for animal in listed]


def as_deck(animals: object) -> Deck:
    """Raises ValueError if any of them breaks the rules in any queue."""
    if isinstance(animals, Deck):
        return animals
    own = sorted(as_animals(animals))
    return _examined(own) if own else USUAL_DECK


def deck_among(chosen: Sequence[Animal], animals: object) -> Deck:
    """The deck of some of these animals. A deck keeps each such part, since many files may need one."""
    if not isinstance(animals, Deck):
        return as_deck(chosen)
    names = frozenset(map(str, chosen))
    if len(names) < len(animals) and names not in animals.parts:
        animals.parts[names] = as_deck(chosen)
    return animals.parts.get(names, animals)


def _read(stored: object) -> Iterator[tuple[Animal, Behaviour]]:
    for entry in checks.items("the animals", stored, 0, len(Species)):
        card = {name: entry[name] for name in ("name", "strength", "points", "recurs")}
        choices, copied = (
            tuple(
                checks.whole_number("a choice", choice, 0, MAX_CHOICE)
                for choice in checks.items("the choices", entry[name], 1, MAX_CHOICE + 1)
            )
            for name in ("choices", "copied")
        )
        yield restored(card), Behaviour(checks.instance("a digest", entry["digest"], str), choices, copied)


def named_deck(stored: object) -> Deck:
    """From a file alone, so it can name its animals but not play them."""
    found = list(_read(stored))
    return Deck(*zip(*found, strict=True)) if found else USUAL_DECK


def deck_for(wanted: Deck, animals: object) -> Deck:
    """The one that a file names, from among some animals. Raises ParseError if any is missing or changed."""
    given = {animal.name: animal for animal in as_animals(animals)}
    if missing := [animal for animal in wanted if animal.name not in given]:
        raise ParseError(f"it needs {in_words(missing)}; give its own animals with animals= or --animals")
    deck = deck_among([given[animal.name] for animal in wanted], animals)
    if changed := [entry["name"] for entry in wanted.described() if entry not in deck.described()]:
        raise ParseError(
            f"it needs {in_words(changed)} as that was when the file was made; the one given has changed"
        )
    return deck
