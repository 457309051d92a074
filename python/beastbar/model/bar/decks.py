"""The twelve animals of some rules, and their moves."""

import functools
import hashlib
import json
import weakref
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Self

from beastbar.common import checks
from beastbar.common.errors import ParseError, namesake, quote
from beastbar.display.waiting import waiting
from beastbar.model.bar.animals import Animal, card_of, restored, token_of
from beastbar.model.bar.behaviours import MAX_CHOICE, Behaviour, behaviour_of, sample_of
from beastbar.model.bar.cards import OURS, Kind, Kinds, Species
from beastbar.model.bar.moves import MOVES, OUR_CHOICES, Choices, Move, find_move, number_moves

_STEPS_AN_ANIMAL = 100  # of the progress that is shown
# A result is made from its run's settings, as a file has them. With this its rules can still be played.
_playable: "weakref.WeakValueDictionary[str, Callable[[], Deck]]" = weakref.WeakValueDictionary()


class Deck(tuple[Animal, ...]):
    """The own animals of some rules, weakest first, with all that follows from them."""

    kinds: Kinds  # all twelve
    behaviours: tuple[Behaviour, ...]
    moves: tuple[Move, ...]
    digest: str
    compiled: object = None  # the core's part
    codec: Any = None  # and that of the code which speaks to the core
    _by_text: dict[str, Move]
    _holder: Callable[[], Self]  # since no weak reference can point at a tuple

    def __new__(cls, own: Sequence[Animal] = (), behaviours: Sequence[Behaviour] = ()) -> Self:
        deck = super().__new__(cls, own)
        deck.kinds, deck.behaviours = _kinds_with(own), tuple(behaviours)
        own_choices: Choices = {
            animal: (does.choices, does.copied) for animal, does in zip(own, behaviours, strict=True)
        }
        deck.moves = number_moves(deck.kinds, {**OUR_CHOICES, **own_choices}) if own else MOVES
        deck._by_text = {str(move): move for move in deck.moves}
        deck.digest = hashlib.sha256(json.dumps(deck.described()).encode()).hexdigest()[:16]
        if own and all(animal.action for animal in own):
            _playable[deck.digest] = deck._holder = lambda: deck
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
        moves = [(move.species.strength, move.acts_as.strength, move.choice or 0) for move in self.moves]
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


@functools.lru_cache(maxsize=16)
def _examined(own: tuple[Animal, ...], marks: tuple[object, ...]) -> Deck:
    """The marks are part of the key, since an animal may act otherwise than one with the same card did."""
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
    own = tuple(sorted(as_animals(animals)))
    if not own:
        return USUAL_DECK
    kinds = _kinds_with(own)
    return _examined(own, tuple((token_of(animal), sample_of(animal, kinds)) for animal in own))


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
    """From a file alone. Unless this process has just these animals, it can name them but not play."""
    if not (found := list(_read(stored))):
        return USUAL_DECK
    deck = Deck(*zip(*found, strict=True))
    return holder() if (holder := _playable.get(deck.digest)) else deck


def deck_for(wanted: Deck, animals: object) -> Deck:
    """The one that a file names, from among some animals. Raises ParseError if any is missing or changed."""
    given = {animal.name: animal for animal in as_animals(animals)}
    if missing := [animal for animal in wanted if animal.name not in given]:
        raise ParseError(f"it needs {in_words(missing)}; give its own animals with animals= or --animals")
    deck = as_deck([given[animal.name] for animal in wanted])
    if changed := [entry["name"] for entry in wanted.described() if entry not in deck.described()]:
        raise ParseError(
            f"it needs {in_words(changed)} as that was when the file was made; the one given has changed"
        )
    return deck
