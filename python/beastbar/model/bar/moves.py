"""The 33 moves."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias

from beastbar.common import checks
from beastbar.common.errors import IllegalMoveError, ParseError, namesake, quote, unknown
from beastbar.model.bar.cards import Species, as_species


def _action_texts(species: Species) -> list[str]:
    choices = {Species.PARROT: 4, Species.KANGAROO: 2}.get(species, 0)
    return [f"{species}:{choice}" for choice in range(1, choices + 1)] or [str(species)]


_TEXTS = (
    *map(str, Species),
    *_action_texts(Species.KANGAROO),
    *_action_texts(Species.PARROT),
    *(
        f"chameleon:{text}"
        for model in Species
        if model != Species.CHAMELEON
        for text in _action_texts(model)
    ),
)


@dataclass(frozen=True, slots=True, init=False, order=True)
class Move:
    """A card, and its player's choice if it offers one. Get one from `parse` or `from_index`.

    Attributes
    ----------
    index : int
        From 0 to 32. It is the move's action in a `Batch`.
    species : Species
        The card that is played.
    acts_as : Species
        The species itself, unless a chameleon copies another.
    choice : int or None
        The place that a parrot shoos (1 is the entrance), or how many animals a kangaroo jumps.

    Examples
    --------
    >>> import beastbar as bb
    >>> move = bb.Move.parse("chameleon:parrot:1")
    >>> move.species.name, move.acts_as.name, move.choice
    ('CHAMELEON', 'PARROT', 1)
    """

    index: int
    species: Species
    acts_as: Species
    choice: int | None

    def __init__(self, index: int) -> None:
        index = checks.whole_number("a move's index", index, 0, len(_TEXTS) - 1)
        words = _TEXTS[index].split(":")
        choice = int(words.pop()) if words[-1].isdigit() else None
        object.__setattr__(self, "index", index)
        object.__setattr__(self, "species", as_species(words[0]))
        object.__setattr__(self, "acts_as", as_species(words[-1]))
        object.__setattr__(self, "choice", choice)

    @staticmethod
    def from_index(index: int) -> "Move":
        """The move with this index. Raises ValueError unless it is from 0 to 32."""
        return MOVES[checks.whole_number("a move's index", index, 0, len(MOVES) - 1)]

    @staticmethod
    def parse(text: str) -> "Move":
        """Read text such as "lion" or "kangaroo:2", in any case. Raises ParseError if it is no move."""
        if not isinstance(text, str):
            raise ParseError(f"a move's text looks like 'parrot:2', not {quote(text)}")
        move = _BY_TEXT.get(text) or _BY_TEXT.get(":".join(map(str.strip, text.lower().split(":", 3))))
        if move is None:
            raise unknown("move", text, _TEXTS)
        return move

    def __str__(self) -> str:
        return _TEXTS[self.index]

    def __repr__(self) -> str:
        return f"Move.parse({str(self)!r})"


MOVES = tuple(map(Move, range(len(_TEXTS))))
_BY_TEXT = {str(move): move for move in MOVES}
MoveLike: TypeAlias = Move | Species | str


def as_move(value: object) -> Move:
    if isinstance(value, Move):
        return value
    if isinstance(value, str | Species):
        return Move.parse(str(value))
    raise ValueError(
        namesake("a move", value, Move)
        or f"a move is a Move, a Species or text such as 'parrot:2', not {quote(value)}; "
        "for an index use Move.from_index"
    )


def illegal(move: Move, legal: Iterable[Move], if_none: str = "the game is over") -> IllegalMoveError:
    choices = ", ".join(map(str, legal))
    return IllegalMoveError(f"'{move}' is illegal here: {f'choose from {choices}' if choices else if_none}")
