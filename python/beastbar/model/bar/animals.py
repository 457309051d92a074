"""An animal of a user's own."""

import keyword
import unicodedata
import uuid
import weakref
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Self, TypeAlias

from beastbar.common import checks, specs
from beastbar.common.errors import quote
from beastbar.model.bar.strengths import Strength

STRONGEST = 12
MAX_POINTS = 100
_LONGEST_NAME = 20
# The words of formulas, and those that people type at a table.
_WORDS = """
    abs acts_as admitted after at bar best card cards_left choice count door drain drained final hand
    last_acts_as last_card last_choice lead len max min mine noise own_turn pile place place_of players points
    queue reaches_bar score seat side strongest theirs tie_break total turn unplayed weakest won expert greedy
    ismcts learned master random search strong
    red yellow green blue none empty nothing drew draw draws drawn undo redo show help quit exit review
"""
RESERVED = frozenset(_WORDS.split())


@dataclass(frozen=True, slots=True, eq=False)
class Queued:
    """An animal of the line, as an action sees it. Only the one that acts has a choice other than 0."""

    name: str
    strength: int
    choice: int
    _place: int = field(repr=False)


Line: TypeAlias = list[Queued]
Action: TypeAlias = Callable[[Line, Queued], Iterable[Queued]]
Choices: TypeAlias = Callable[[Line], Iterable[int]]

# A strategy is read before its rules are known, so it may name any animal that has been made.
names_made: set[str] = set()
_by_token: "weakref.WeakValueDictionary[str, Animal]" = weakref.WeakValueDictionary()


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
        has a ``choice``. By default it does nothing.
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
    action: Action | None  # None in another process, or in a file that was opened without it
    choices: Choices | None
    recurs: bool
    _token: str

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
        vars(self).update(
            name=name,
            strength=checks.whole_number(f"the {name}'s strength", strength, 1, STRONGEST),
            points=checks.whole_number(f"the {name}'s points", points, 0, MAX_POINTS),
            action=action,
            choices=choices,
            recurs=checks.instance(f"the {name}'s recurs", recurs, bool),
            _token=uuid.uuid4().hex,
        )
        names_made.add(name)
        _by_token[self._token] = self

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("an Animal cannot be changed; make another")

    def __eq__(self, other: object) -> Any:
        return card_of(self) == card_of(other) if isinstance(other, Animal) else super().__eq__(other)

    __hash__ = Strength.__hash__

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        # Its functions stay here, since a lambda cannot be pickled. Rules take its behaviour along as tables.
        return restored, (card_of(self), self._token)

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<Animal {self.name}, strength {self.strength}>"


def card_of(animal: Animal) -> dict[str, Any]:
    """All that would be printed on its card."""
    return {name: getattr(animal, name) for name in ("name", "strength", "points", "recurs")}


def token_of(animal: Animal) -> str:
    """Tells it from another with the same card."""
    return animal._token


def last_made(name: str) -> Animal:
    """For where an animal can only be named. Like a variable, a name means what it was last given to."""
    made = {animal.name: animal for animal in _by_token.values() if animal.action}
    if name not in made:
        raise ValueError(f"no Animal called {quote(name)} has been made in this process; make it first")
    return made[name]


def restored(card: dict[str, Any], token: str = "") -> Animal:
    """The animal itself if this process has it, or else one with its card and no functions."""
    if (animal := _by_token.get(token)) is None:
        animal = Animal(**card)
        vars(animal)["action"] = None
    return animal
