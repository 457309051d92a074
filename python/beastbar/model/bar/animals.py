"""An animal of a user's own."""

from __future__ import annotations

import keyword
import unicodedata
from collections.abc import Callable, Iterable
from typing import Any, Self, TypeAlias

from beastbar.common import checks, specs
from beastbar.common.errors import quote
from beastbar.model.bar.lines import Line, Queued
from beastbar.model.bar.strengths import Strength
from beastbar.model.bar.vocabulary import RESERVED

STRONGEST = 12
MAX_POINTS = 100
_LONGEST_NAME = 20
CARD_FIELDS = ("name", "strength", "points", "recurs")

Action: TypeAlias = Callable[[Line, Queued], Iterable[Queued]]
Choices: TypeAlias = Callable[[Line], Iterable[int]]

# Some texts name an animal before their rules are known: a strategy, and OpenSpiel's parameters. Like a
# variable, a name there means the animal that was last made with it.
made_by_name: dict[str, Animal] = {}
MAKE_IT_FIRST = "an animal of your own must be made first, with beastbar.Animal or --animals"


def _waits(line: Line, me: Queued) -> Line:
    """Does nothing."""
    return line


def _as_name(name: object) -> str:
    text = checks.instance("an animal's name", name, str).lower()
    is_word = text.isidentifier() and text[0] != "_" and unicodedata.normalize("NFKC", text) == text
    if not is_word or len(text) > _LONGEST_NAME:
        raise ValueError(
            f"an animal's name is one word of up to {_LONGEST_NAME} letters, digits and underscores that "
            f"begins with a letter, not {quote(name)}"
        )
    if keyword.iskeyword(text) or text in RESERVED:
        raise ValueError(f"the name {quote(name)} is taken: it has a meaning in formulas or at the table")
    return text


def _as_card(name: object, strength: object, points: object, recurs: object) -> dict[str, Any]:
    return {
        "name": (name := _as_name(name)),
        "strength": checks.whole_number(f"the {name}'s strength", strength, 1, STRONGEST),
        "points": checks.whole_number(f"the {name}'s points", points, 0, MAX_POINTS),
        "recurs": checks.instance(f"the {name}'s recurs", recurs, bool),
    }


class Animal(Strength):
    """An animal of your own, which `Rules` takes as ``animals=``. docs/animals.md has the details.

    It takes the place of the animal of its strength, and goes wherever a `Species` does.

    Parameters
    ----------
    name : str
        One word, which is put in lower case.
    strength : int
        From 1 to 12.
    points : int
        What it scores under "points", from 0 to 100.
    action : callable, optional
        ``action(line, me)`` gets the queue as a list, entrance first and with `me` in it, and returns the
        queue afterwards. Those left out are drained. Each animal has a ``name`` and a ``strength``, and `me`
        has a ``choice``. An animal and its name both equal that name, and the `Species` of that name. By
        default the action does nothing.
    choices : callable, optional
        ``choices(line)`` gets the queue before the card is played, and gives numbers from 1 to 4. Where it
        gives none, ``me.choice`` is 0.
    recurs : bool
        Whether it also acts on every later turn, with no choice.

    Raises
    ------
    ValueError
        If an argument is bad. What the functions do is checked when rules are made with it.

    Examples
    --------
    >>> import beastbar as bb
    >>> sloth = bb.Animal("sloth", strength=6, points=5, action=lambda line, me: [me, *line[:-1]])
    >>> bb.resolve([("lion", 1)], 0, "sloth", rules=bb.Rules(animals=[sloth])).queue
    (Card('sloth', 0), Card('lion', 1))
    """

    name: str
    strength: int
    points: int
    action: Action | None  # None in one that comes from a file or a pickle
    choices: Choices | None
    recurs: bool

    def __init__(
        self,
        name: str,
        *,
        strength: int,
        points: int,
        action: Action = _waits,
        choices: Choices | None = None,
        recurs: bool = False,
    ) -> None:
        name = _as_name(name)
        if not specs.can_be_called(action, 2):
            raise ValueError(f"the {name}'s action must be a function (line, me), not {quote(action)}")
        if choices is not None and not specs.can_be_called(choices, 1):
            raise ValueError(f"the {name}'s choices must be a function (line), not {quote(choices)}")
        vars(self).update(_as_card(name, strength, points, recurs), action=action, choices=choices)
        made_by_name[name] = self

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("an Animal cannot be changed; make another")

    def __eq__(self, other: object) -> Any:
        return card_of(self) == card_of(other) if isinstance(other, Animal) else super().__eq__(other)

    __hash__ = Strength.__hash__

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        # Its functions stay here, since a lambda cannot be pickled. Rules take its behaviour along as tables.
        return restored, (card_of(self),)

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<Animal {self.name}, strength {self.strength}>"


def card_of(animal: Animal) -> dict[str, Any]:
    """The fields that would be printed on an animal's card."""
    return {name: getattr(animal, name) for name in CARD_FIELDS}


def last_made(name: str) -> Animal:
    """The animal that a name means where no rules say. Raises ValueError if none has been made."""
    if name not in made_by_name:
        raise ValueError(f"unknown animal {quote(name)}; {MAKE_IT_FIRST}")
    return made_by_name[name]


def restored(card: dict[str, Any]) -> Animal:
    """An animal with this card and no functions. It does not count as made."""
    animal = Animal.__new__(Animal)
    vars(animal).update(_as_card(**card), action=None, choices=None)
    return animal
