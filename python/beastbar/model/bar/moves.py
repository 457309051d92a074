"""Moves, and how those of a deck are numbered."""

import functools
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from beastbar.common import checks
from beastbar.common.errors import IllegalMoveError, ParseError, quote, unknown
from beastbar.model.bar.cards import OURS, Kind, Species

# For an animal that chooses: all that it ever may, and all that a chameleon may as its copy. 0 is no choice.
Choices: TypeAlias = Mapping[Kind, tuple[Sequence[int], Sequence[int]]]
OUR_CHOICES: Choices = {Species.PARROT: (range(5), range(1, 5)), Species.KANGAROO: (range(3), range(1, 3))}


@functools.total_ordering
@dataclass(frozen=True, slots=True, init=False, eq=False)
class Move:
    """A card, and its player's choice if any. Get one from `parse`, `from_index` or `Rules.moves`.

    Attributes
    ----------
    index : int
        The move's action in a `Batch`, from 0 to 32. The usual moves have the same number under all rules.
        Those of own animals follow from 33, as `Rules.moves` lists them.
    species : Species or Animal
        The card that is played.
    acts_as : Species or Animal
        The species itself, unless a chameleon copies another.
    choice : int or None
        The place that a parrot shoos (1 is the entrance), how many animals a kangaroo jumps, or the
        number that an own animal is given.

    Examples
    --------
    >>> import beastbar as bb
    >>> move = bb.Move.parse("chameleon:parrot:1")
    >>> move.species.name, move.acts_as.name, move.choice
    ('CHAMELEON', 'PARROT', 1)
    """

    index: int
    species: Kind
    acts_as: Kind
    choice: int | None
    _text: str

    def __init__(self, index: int) -> None:
        usual = Move.from_index(index)
        _fill(self, usual.index, usual.species, usual.acts_as, usual.choice or 0)

    @staticmethod
    def from_index(index: int) -> "Move":
        """The move with this index. Raises ValueError unless it is from 0 to 32."""
        try:
            return MOVES[checks.whole_number("a move's index", index, 0, len(MOVES) - 1)]
        except ValueError as error:
            raise ValueError(f"{error}; an own animal's move is rules.moves[index]") from None

    @staticmethod
    def parse(text: str) -> "Move":
        """Read text such as "lion" or "kangaroo:2", in any case. Raises ParseError if it is no move."""
        if not isinstance(text, str):
            raise ParseError(f"a move's text looks like 'parrot:2', not {quote(text)}")
        return find_move(text, _BY_TEXT)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Move) and (self.index, self._text) == (other.index, other._text)

    def __hash__(self) -> int:
        return hash(self._text)

    def __lt__(self, other: "Move") -> bool:
        return self.index < other.index if isinstance(other, Move) else NotImplemented

    def __str__(self) -> str:
        return self._text

    _plain = __str__

    def __repr__(self) -> str:
        return f"Move.parse({self._text!r})" if self._text in _BY_TEXT else f"<Move {self._text}>"


def _text_of(species: Kind, acts_as: Kind, choice: int) -> str:
    words = [species, *([acts_as] if acts_as is not species else []), *([choice] if choice else [])]
    return ":".join(map(str, words))


def _fill(move: Move, index: int, species: Kind, acts_as: Kind, choice: int) -> Move:
    members = {"index": index, "species": species, "acts_as": acts_as, "choice": choice or None}
    for name, value in (members | {"_text": _text_of(species, acts_as, choice)}).items():
        object.__setattr__(move, name, value)
    return move


def moves_of(kinds: Sequence[Kind], choices: Choices, usual: Sequence[Move] = ()) -> tuple[Move, ...]:
    """Each card alone, weakest first; its choices, strongest first; and then the chameleon's copies.

    A move that reads as one of `usual` has that one's number, and the others are numbered on from there.
    """
    plays = [(kind, kind, 0) for kind in kinds]
    for kind in reversed(kinds):
        plays += [(kind, kind, choice) for choice in (choices[kind][0] if kind in choices else ()) if choice]
    for model in kinds if Species.CHAMELEON in kinds else ():
        if model is not Species.CHAMELEON:
            plays += [
                (Species.CHAMELEON, model, choice)
                for choice in (choices[model][1] if model in choices else [0])
            ]
    numbers = {str(move): move.index for move in usual}
    return tuple(
        _fill(Move.__new__(Move), numbers.setdefault(_text_of(*play), len(numbers)), *play) for play in plays
    )


def find_move(text: str, by_text: Mapping[str, Move]) -> Move:
    move = by_text.get(text) or by_text.get(":".join(map(str.strip, text.lower().split(":", 3))))
    if move is None:
        raise unknown("move", text, by_text)
    return move


MOVES = moves_of(OURS, OUR_CHOICES)
_BY_TEXT = {str(move): move for move in MOVES}
MoveLike: TypeAlias = Move | Kind | str


def illegal(move: Move, legal: Iterable[Move], if_none: str = "the game is over") -> IllegalMoveError:
    choices = ", ".join(map(str, legal))
    return IllegalMoveError(f"'{move}' is illegal here: {f'choose from {choices}' if choices else if_none}")


def index_in_words(move: Move | Kind) -> str:
    """How a user gets its action."""
    return f"Move.parse({str(move)!r}).index" if str(move) in _BY_TEXT else "its move's place in rules.moves"
