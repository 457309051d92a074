"""A game with people in it, as one record of plain data, and the one file that holds it.

The file is that of a saved game, a followed game or a session, whose `moves` are the line being played. All
else about the table stands in its field "table", which other readers of those files pass over.
"""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, TypeAlias

from beastbar.arena.game.saves import SAVED_SESSION
from beastbar.bar.game.saves import SAVED_GAME
from beastbar.bar.notation.followed_games import FOLLOWED_GAME
from beastbar.common import checks
from beastbar.common.errors import quote
from beastbar.common.typed import from_plain
from beastbar.storage.files import Format, PathLike, kind_of_file

Kind: TypeAlias = Literal["bar", "follow", "arena"]
TABLE_VERSION = 2  # Version 1 of "beastbar-table" was a second file.
MOST_LINES = 50  # A record keeps this many lines that were taken back, and drops the oldest.


class Filing(NamedTuple):
    """How one kind of game is stored."""

    format: Format
    pattern: str  # A new file has this name, with a number for {}.


FILINGS: dict[Kind, Filing] = {
    "bar": Filing(SAVED_GAME, "beasty-bar-{}.json"),
    "follow": Filing(FOLLOWED_GAME, "followed-game-{}.json"),
    "arena": Filing(SAVED_SESSION, "beast-arena-{}.json"),
}


def new_id() -> str:
    return secrets.token_hex(6)


def begins_with(line: Sequence[object], start: Sequence[object]) -> bool:
    return list(line[: len(start)]) == list(start)


@dataclass(frozen=True)
class Record:
    """A record never changes, so another thread may write it while the game goes on."""

    kind: Kind
    game: dict[str, Any]  # the fields of its kind of file: the rules, the deal, the seats and the moves
    id: str = field(default_factory=new_id)  # a rematch keeps it, and counts one more round
    round: int = 1
    names: Sequence[str] = ()  # The players have given these names, by seat.
    taken_back: Sequence[Sequence[Any]] = ()  # whole lines of moves, the latest first
    wins: Sequence[float] = ()  # Each seat has won this many of the earlier rounds.
    wishes: Sequence[int] = ()  # the seats that want a rematch
    choosing: Sequence[int] = ()  # the seats that have yet to set cards aside
    seed: int | None = None  # A game that was begun elsewhere has no seed for its deal.
    has_links: bool = False  # each person has a device of their own
    allows_undo: bool = True
    allows_hints: bool = True

    @property
    def moves(self) -> Sequence[Any]:
        """The line being played."""
        moves: Sequence[Any] = self.game["moves"]
        return moves

    @property
    def opening(self) -> dict[str, Any]:
        """What the game began with."""
        return {name: value for name, value in self.game.items() if name not in ("moves", "seats", "colours")}

    def has_line(self, moves: Sequence[Any]) -> bool:
        """Whether these moves were played, even if some have been taken back."""
        return any(begins_with(line, moves) for line in (self.moves, *self.taken_back))

    def with_moves(self, moves: Sequence[Any]) -> "Record":
        """The record with this line being played. No move of another line is lost."""
        lines: list[Sequence[Any]] = []
        for line in (self.moves, *self.taken_back):
            if not any(begins_with(other, line) for other in (moves, *lines)):
                lines = [*(other for other in lines if not begins_with(line, other)), line]
        return replace(self, game=self.game | {"moves": list(moves)}, taken_back=lines[:MOST_LINES])

    def with_company(self, **fields: Sequence[str]) -> "Record":
        """The record with other `seats` or `colours`."""
        return replace(self, game=self.game | {name: list(each) for name, each in fields.items()})

    def as_played(self) -> str:
        """The text of a file that has the game as it stands, and nothing of its table."""
        return FILINGS[self.kind].format.text(self.game)

    def write(self, path: PathLike) -> None:
        table = {name: value for name, value in vars(self).items() if name not in ("kind", "game")}
        FILINGS[self.kind].format.write(path, self.game | {"table": {"version": TABLE_VERSION, **table}})


def read(path: PathLike, kind: Kind | None = None) -> Record:
    """A file without a table gives a record without an id. Its game is checked only when it is hosted."""
    if kind is None:
        found = kind_of_file(path)
        kind = next((each for each, filing in FILINGS.items() if filing.format.name == found), "bar")
    with FILINGS[kind].format.reading(path) as fields:
        table: Mapping[str, Any] = checks.instance("the table", fields.pop("table", {}), dict)
        if (version := table.get("version", TABLE_VERSION)) != TABLE_VERSION:
            raise ValueError(
                f"its table has version {quote(version)}: it is damaged, or from a newer beastbar"
            )
        checks.instance("the moves", fields["moves"], list)
        members = {name: value for name, value in table.items() if name != "version"}
        return from_plain(Record, {"id": "", **members, "kind": kind, "game": fields})
