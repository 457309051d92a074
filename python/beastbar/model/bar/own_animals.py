"""The own animals of some rules, and the moves that follow from them."""

import functools
import hashlib
import json
from collections.abc import Iterable, Sequence
from typing import Any, Self

from beastbar.common import checks
from beastbar.common.errors import namesake, quote
from beastbar.display.text import listed
from beastbar.display.waiting import waiting
from beastbar.model.bar.animals import Animal, card_of
from beastbar.model.bar.behaviours import Behaviour, behaviour_of
from beastbar.model.bar.cards import OURS, Kind, Kinds, Species
from beastbar.model.bar.moves import MOVES, OUR_CHOICES, Choices, Move, find_move, moves_of

_STEPS_AN_ANIMAL = 100  # the progress bar has so many steps for each animal


class OwnAnimals(tuple[Animal, ...]):
    """The own animals of some rules, weakest first, with all that follows from them."""

    kinds: Kinds  # all twelve animals, with the usual ones that remain
    behaviours: tuple[Behaviour, ...]
    moves: tuple[Move, ...]  # every move by its number; those of a replaced animal are never legal
    playable: tuple[Move, ...]  # the moves that can be legal, in the order that a position's code uses
    digest: str
    # The core, `encoding.decoder` and `chosen_from` each keep here what they have worked out.
    compiled: object = None
    decoder: Any = None
    subsets: dict[frozenset[str], "OwnAnimals"]
    _by_text: dict[str, Move]

    def __new__(cls, animals: Sequence[Animal] = (), behaviours: Sequence[Behaviour] = ()) -> Self:
        self = super().__new__(cls, animals)
        self.kinds, self.behaviours, self.subsets = _kinds_with(animals), tuple(behaviours), {}
        own_choices: Choices = {
            animal: (does.choices, does.copied) for animal, does in zip(animals, behaviours, strict=True)
        }
        self.playable = moves_of(self.kinds, {**OUR_CHOICES, **own_choices}, MOVES) if animals else MOVES
        self.moves = tuple({move.index: move for move in (*MOVES, *self.playable)}.values())
        self._by_text = {str(move): move for move in self.playable}
        self.digest = hashlib.sha256(json.dumps(self.described()).encode()).hexdigest()[:16]
        return self

    def move(self, value: object) -> Move:
        """Find a move from a Move, an animal or a text. Raises ValueError if these rules lack it."""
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
        """Return what one of the animals does."""
        self.check_can_play()
        return self.behaviours[self.index(animal)]

    def described(self) -> list[dict[str, Any]]:
        """Describe the animals as a file stores them."""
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
        return self.digest == other.digest if isinstance(other, OwnAnimals) else super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self.digest)

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker gets the behaviours, and so needs none of the code."""
        return _unpickled, (tuple(self), self.behaviours)


@functools.lru_cache(maxsize=8)
def _unpickled(animals: tuple[Animal, ...], behaviours: tuple[Behaviour, ...]) -> OwnAnimals:
    return OwnAnimals(animals, behaviours) if animals else NO_OWN_ANIMALS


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


NO_OWN_ANIMALS = OwnAnimals()


def in_words(animals: Iterable[object]) -> str:
    return listed([f"the {animal}" for animal in animals])


def as_animals(animals: object) -> list[Animal]:
    listed = checks.items("the animals", [animals] if isinstance(animals, Animal) else animals, 0, 1000)
    return [checks.instance("each of the animals", animal, Animal) for animal in listed]


def as_own_animals(animals: object) -> OwnAnimals:
    """Try the animals on every queue. Raises ValueError if one breaks the rules in any."""
    if isinstance(animals, OwnAnimals):
        return animals
    own = sorted(as_animals(animals))
    if not own:
        return NO_OWN_ANIMALS
    # Nothing is remembered, since a function acts otherwise once a value that it reads has changed.
    kinds, behaviours = _kinds_with(own), list[Behaviour]()
    with waiting(f"Working out every turn of {in_words(own)}", _STEPS_AN_ANIMAL * len(own)) as report:

        def report_share(share: float) -> None:
            report(int(_STEPS_AN_ANIMAL * (len(behaviours) + share)))

        for animal in own:
            behaviours.append(behaviour_of(animal, kinds, report_share))
    return OwnAnimals(own, behaviours)
