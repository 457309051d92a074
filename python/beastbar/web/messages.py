"""All that passes between the server and the page.

The page's own types, in static/js/messages.d.ts, are made from these and from the calls of `Api`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, TypeVar

from beastbar.hosting import arena_scenes, bar_scenes
from beastbar.hosting.bar import UndoWish
from beastbar.hosting.coach_scenes import Played, Position
from beastbar.hosting.folders import Row
from beastbar.hosting.levels import Level
from beastbar.hosting.records import Kind

T = TypeVar("T")


@dataclass(frozen=True)
class Nothing:
    """A request or an answer that has nothing to say."""


@dataclass(frozen=True, kw_only=True)
class RulesFields:
    """`own_animals` asks for those that the server was started with."""

    rules: dict[str, Any] = field(default_factory=dict)
    own_animals: bool = False


@dataclass(frozen=True, kw_only=True)
class NewTable(RulesFields):
    """A followed game has `seat`, `hand` and `aside` in place of `seats`."""

    kind: Kind
    seats: Sequence[str] = ()
    colours: Sequence[str] = ()
    names: Sequence[str] = ()
    has_links: bool = False
    allows_undo: bool = True
    allows_hints: bool = True
    seat: int = 0
    hand: Sequence[str] = ()
    aside: Sequence[str] = ()


@dataclass(frozen=True, kw_only=True)
class LaidOut(RulesFields):
    """The cards as they lie, with `seat` to move. A card that is not in the hand is an animal and a seat."""

    colours: Sequence[str]
    seat: int
    hand: Sequence[str]
    aside: Sequence[str] = ()
    queue: Sequence[Sequence[Any]] = ()
    bar: Sequence[Sequence[Any]] = ()
    drain: Sequence[Sequence[Any]] = ()


@dataclass(frozen=True, kw_only=True)
class Coded:
    """A position by its code or its link, and perhaps a move to make in it."""

    code: str
    colours: Sequence[str] = ()
    move: str | None = None
    draws: str | None = None
    effort: int = 1


@dataclass(frozen=True)
class Attempt:
    """An ending to practise, and the moves that have been made in it."""

    level: int
    seed: int
    moves: Sequence[str]


@dataclass(frozen=True)
class TableSize:
    players: int


@dataclass(frozen=True)
class ListPage:
    """Counted from 0."""

    number: int = 0


@dataclass(frozen=True, kw_only=True)
class AtTable:
    """`version` is the one that the page shows. On a shared screen, `seat` has lifted the cover since."""

    table: str
    version: str = ""
    seat: int | None = None


@dataclass(frozen=True, kw_only=True)
class Look(AtTable):
    """Asks for the state. With `waits`, the answer comes once the table has another version."""

    waits: bool = False


@dataclass(frozen=True, kw_only=True)
class AboutMove(AtTable):
    """Moves are counted from 1."""

    number: int = 0


@dataclass(frozen=True, kw_only=True)
class Action(AboutMove):
    """`person` is the seat that agrees or refuses. `aside` goes with the `cards` of a corrected hand."""

    action: Literal[
        "play",
        "set aside",
        "undo",
        "agree",
        "refuse",
        "rematch",
        "go on",
        "finish",
        "redo",
        "correct",
        "correct hand",
    ]
    move: str = ""
    draws: str | None = None
    cards: Sequence[str] = ()
    aside: Sequence[str] = ()
    person: int | None = None


@dataclass(frozen=True)
class Done:
    """`note` is for the person who acted, if there is more to say than the table shows."""

    note: str


@dataclass(frozen=True)
class Progress:
    task: str
    share: float | None


@dataclass(frozen=True)
class Answer(Generic[T]):
    """The answer to a slow question is the progress so far, or else the result."""

    progress: Progress | None
    result: T | None


@dataclass(frozen=True)
class Home:
    """What the forms offer. A seat's link leads to `only_table` alone."""

    only_table: str | None
    colours: Sequence[str]
    bar_levels: Sequence[Level]
    arena_levels: Sequence[Level]
    drawn_beasts: Sequence[str]
    most_arena_seats: int
    most_effort: int
    longest_name: int
    animals: Sequence[bar_scenes.Entry]
    own_animals: Sequence[bar_scenes.Entry] | None


@dataclass(frozen=True)
class Listing:
    """`trouble` says why some open game is not saved."""

    rows: Sequence[Row]
    pages: int
    trouble: str


@dataclass(frozen=True)
class Made:
    table: str


@dataclass(frozen=True)
class Link:
    seat: int
    link: str
    picture: str


@dataclass(frozen=True)
class Links:
    reaches_others: bool
    seats: Sequence[Link]


@dataclass(frozen=True)
class Reached:
    """A position, with the steps of its last move. `played` is the move that was asked for."""

    position: Position
    steps: Sequence[bar_scenes.Step]
    played: Played | None


@dataclass(frozen=True)
class TableState:
    """A state's steps go on from those of the version that was asked with, unless `is_afresh`."""

    version: str
    is_afresh: bool
    trouble: str


@dataclass(frozen=True)
class PlayedState(TableState):
    """`seat` is the one whose cards are shown, and `covered` the one that must take the screen."""

    is_over: bool
    names: Sequence[str]
    called: Sequence[str]
    titles: Sequence[str]
    own_seat: int | None
    ending: str
    people: Sequence[int]
    speaks_for: Sequence[int]
    seat: int | None
    mover: int | None
    covered: int | None
    waits_for: int | None
    shows_links: bool
    allows_hints: bool
    wishes: Sequence[int]
    progress: Progress | None
    failure: str


@dataclass(frozen=True)
class BarState(PlayedState):
    """`undoable` is the number of the move that this viewer may ask to take back."""

    kind: Literal["bar"]
    steps: Sequence[bar_scenes.Step]
    scene: bar_scenes.Scene
    moves: int
    code: str | None
    animals: Sequence[bar_scenes.Entry]
    choosing: Sequence[int]
    set_aside: int
    aside: Sequence[str]
    wins: Sequence[float]
    allows_undo: bool
    undoable: int | None
    undo_wish: UndoWish | None
    has_tutor: bool


@dataclass(frozen=True)
class ArenaState(PlayedState):
    """`may_finish` is true once no person has chips."""

    kind: Literal["arena"]
    steps: Sequence[arena_scenes.Step]
    board: arena_scenes.Board
    scene: arena_scenes.Scene
    rules: str
    chart: str
    most_hands: int
    ranking: Sequence[int]
    may_finish: bool


@dataclass(frozen=True)
class FollowedState(TableState):
    """Its steps are whole moves, from the position whose code is `first`."""

    kind: Literal["follow"]
    steps: Sequence[Played]
    first: str
    names: Sequence[str]
    seat: int
    animals: Sequence[bar_scenes.Entry]
    first_hand: Sequence[str]
    aside: Sequence[str]
    may_redo: bool
