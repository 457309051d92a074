"""Hosts Beasty Bar."""

import contextlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self, TypeAlias

from beastbar.bar.game import saves
from beastbar.bar.game.encoding import pack_species
from beastbar.bar.game.positions import Start
from beastbar.bar.game.saves import SavedGame
from beastbar.bar.game.state import View, dealt, final_shares, replay
from beastbar.bar.notation.narration import ending
from beastbar.bar.notation.recordings import Recording, of_game
from beastbar.bar.policies import built_in
from beastbar.bar.policies.base import Policy, PolicyLike
from beastbar.bar.policies.policy import policy
from beastbar.common import checks
from beastbar.hosting import bar_scenes
from beastbar.hosting.bar_scenes import Step
from beastbar.hosting.hosts import PERSON, Host, roles_of
from beastbar.hosting.levels import BAR_LEVELS, title_of
from beastbar.hosting.records import Record
from beastbar.model.bar.animals import Animal
from beastbar.model.bar.cards import MAX_PLAYERS, Decks, SpeciesLike
from beastbar.model.bar.moves import Move
from beastbar.model.bar.rules import Rules, as_aside, check_door_can_open
from beastbar.model.bar.vocabulary import COLOURS
from beastbar.runs.policies import AnyPolicy

OPPONENTS = ("master", "strong", "learned", "greedy", "random")
MOST_EFFORT = 10  # A page may ask for no more.
Seats: TypeAlias = Sequence[AnyPolicy[View, Move] | None]  # None is a person


def is_plain(seat: str) -> bool:
    """Whether it is a person or a built-in policy that names no file, as a stored file or a page may ask."""
    with contextlib.suppress(ValueError):
        return seat == PERSON or built_in.weights_file(seat) is None
    return False


def is_modest(seat: str) -> bool:
    """Whether it is plain, and has no option that would make it think for long."""
    if seat == PERSON or not is_plain(seat):
        return seat == PERSON
    name, options, _ = built_in.parse(seat)
    if name in ("expert", "master"):
        return bool(options["effort"] <= MOST_EFFORT)
    return name not in ("search", "ismcts") or options == built_in.parse(name)[1]


def seats_in(record: Record) -> list[str]:
    """The seats as the file names them. A game that was saved from Python has people in all seats."""
    players = len(checks.items("the decks", record.game["decks"], 2, MAX_PLAYERS))
    seats = checks.items("the seats", record.game.get("seats", [PERSON] * players), players, players)
    return [checks.instance("a seat", seat, str) for seat in seats]


def free_colours(taken: Iterable[str]) -> list[str]:
    return sorted(set(COLOURS) - set(taken), key=COLOURS.index)


def as_seats(seats: Sequence[PolicyLike]) -> list[Policy | None]:
    listed = checks.items("the seats", seats, 2, MAX_PLAYERS)
    return [None if seat == PERSON else policy(seat) for seat in listed]


def new_record(seats: Seats, colours: Sequence[str], rules: Rules, seed: int, first: int = 0) -> Record:
    """Where people set cards aside, their decks are dealt again as they choose."""
    check_door_can_open(rules, len(seats))
    game = SavedGame(rules, dealt(seed, 0, len(seats), rules), Start(first), ()).fields()
    choosing = [seat for seat, each in enumerate(seats) if each is None and rules.set_aside]
    company = {"colours": list(colours), "seats": roles_of(seats)}
    return Record("bar", game | company, seed=seed, choosing=choosing)


@dataclass(frozen=True)
class UndoWish:
    """A person asks to take back a move, counted from 1. Those in `open` have yet to agree."""

    seat: int
    number: int
    open: tuple[int, ...]
    refused_by: int | None = None


class BarHost(Host[View, Move, Step]):
    """`undo_wish` lasts until all have agreed, or a person makes the next move."""

    def __init__(self, record: Record, seats: Seats, animals: Iterable[Animal] = ()) -> None:
        self._game = replay(saves.saved_game(record.game, animals))
        self.rules, self.first, players = self._game.rules, self._game.first, self._game.players
        super().__init__(record, checks.items("the seats", seats, players, players), record.seed)
        self.names = saves.colours_in(record.game, players)
        self.steps = bar_scenes.all_steps(self.view(0), self.names)
        self.undo_wish: UndoWish | None = None

    @property
    def choosing(self) -> list[int]:
        """The people who have yet to set cards aside. Until then the deal is not final, and is hidden."""
        return [seat for seat in self.record.choosing if seat in self.people and not self._game.history]

    @property
    def waits_for(self) -> int | None:
        if self.choosing:
            return self.choosing[0]
        return None if self._game.is_over else self._game.to_move

    @property
    def mover_needs_network(self) -> bool:
        """Whether the seat that has to act has a built-in policy that plays with a network."""
        role = PERSON if self.waits_for is None else roles_of(self._seats)[self.waits_for]
        recipe = built_in.BUILT_IN.get(role.partition(":")[0])
        return bool(recipe and recipe.size)

    @property
    def gathers_people(self) -> bool:
        return bool(self.undo_wish and self.undo_wish.open)

    def title(self, seat: int) -> str:
        return self.called(seat) if seat in self.people else title_of(self.players[seat], BAR_LEVELS)

    def result(self, own_seat: int | None = None) -> str:
        titles = list(map(self.title, range(len(self.names))))
        names = [title if titles.count(title) == 1 else self.names[seat] for seat, title in enumerate(titles)]
        if own_seat is not None:
            names[own_seat] = "you"
        return ending(self._game, names)

    def _shares(self) -> Sequence[float]:
        return final_shares(self._game)

    def view(self, seat: int) -> View:
        return self._game.view(seat)

    def recording(self) -> Recording:
        """The game so far, with every seat's cards."""
        return of_game(self._game, self.names)

    def set_aside(self, seat: int | None, cards: Iterable[SpeciesLike]) -> None:
        """Raises ValueError if that seat has no such choice now."""
        if seat is None or seat not in self.choosing:
            raise ValueError("you have no cards to set aside now")
        asides = [0] * len(self.names)
        asides[seat] = pack_species(as_aside(cards, self.rules))
        again = dealt(self._luck, 0, len(self.names), self.rules, None, tuple(asides))
        decks: Decks = tuple(
            again[each] if each == seat else deck for each, deck in enumerate(self._game.decks)
        )
        saved = SavedGame(self.rules, decks, Start(self.first), ())
        self._game, still = replay(saved), [each for each in self.choosing if each != seat]
        self.record = replace(self.record, game=self.record.game | saved.fields(), choosing=still)

    def _note_moves(self) -> None:
        self.record = replace(self.record, wishes=()).with_moves(list(map(str, self._game.history)))

    def _play(self, move: Move | str) -> None:
        if self.choosing:
            raise ValueError("the cards are not dealt yet: somebody has still to set some aside")
        bar, mover = self._game.bar, self._game.to_move
        self.steps += bar_scenes.steps_of(self._game.play(move), self.names, self.rules, bar)
        self._note_moves()
        if mover in self.people:
            self.undo_wish = None

    def mover_of(self, number: int) -> int:
        """The seat that made a move, counted from 1."""
        return (self.first + number - 1) % len(self.names)

    @property
    def undoable(self) -> int | None:
        """The number of the move that can be taken back: the last that a person made.

        Friends have seen each other's cards once their game is over, so it then stays as it is.
        """
        if not self.record.allows_undo or (self.waits_for is None and len(self.people) > 1):
            return None
        numbers = range(len(self._game.history), 0, -1)
        return next((number for number in numbers if self.mover_of(number) in self.people), None)

    def ask_undo(self, number: int) -> None:
        """All other people must agree, as the mover has seen a card. Raises ValueError for another move."""
        if number != self.undoable:
            raise ValueError(f"move {number} cannot be taken back now")
        seat = self.mover_of(number)
        self._weigh(UndoWish(seat, number, tuple(each for each in self.people if each != seat)))

    def answer_undo(self, seat: int | None, number: int, agrees: bool) -> None:
        """Raises ValueError unless that seat has been asked about that move."""
        wish = self.undo_wish
        if not wish or seat not in wish.open or number != wish.number:
            raise ValueError("you have not been asked about that move")
        if agrees:
            self._weigh(replace(wish, open=tuple(each for each in wish.open if each != seat)))
        else:
            self.undo_wish = replace(wish, open=(), refused_by=seat)

    def _weigh(self, wish: UndoWish) -> None:
        self.undo_wish = wish if wish.open else None
        if not wish.open:
            while len(self._game.history) >= wish.number:
                self._game.undo()
            self.steps = bar_scenes.all_steps(self.view(0), self.names)
            self._note_moves()

    def _dealt_again(self, record: Record) -> Self:
        """The next seat starts."""
        first = (self.first + 1) % len(self.names)
        new = new_record(self._seats, self.names, self.rules, checks.seed(None), first)
        record = replace(record, game=new.game, seed=new.seed, choosing=new.choosing)
        return type(self)(record, self._seats, self.rules.animals)
