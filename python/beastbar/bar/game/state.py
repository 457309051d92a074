"""A game, and one seat's view of it. Each can make the other."""

import random
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from beastbar.bar.game import encoding, saves
from beastbar.bar.game.positions import Start, as_start, check_hand
from beastbar.bar.game.sampling import sample_deck
from beastbar.bar.game.saves import Record
from beastbar.bar.game.turns import LazyTurn
from beastbar.common import checks
from beastbar.common.checks import Seed
from beastbar.common.errors import IllegalMoveError
from beastbar.model.bar.cards import (
    FULL_QUEUE,
    Card,
    CardLike,
    Decks,
    Species,
    SpeciesLike,
    as_decks,
    as_players,
    as_seat,
    distinct_species,
)
from beastbar.model.bar.events import Turn
from beastbar.model.bar.moves import MOVES, Move, MoveLike, as_move, illegal
from beastbar.model.bar.rules import Rules, as_rules, points_of
from beastbar.storage.files import PathLike
from beastcore.bar import game as core
from beastcore.bar.arguments import Sight
from beastcore.bar.rules import turn

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_SPECIES = {species.value: species for species in Species}


class Game:
    """One game of Beasty Bar, with every card known. Give policies a `view` of it."""

    __slots__ = ("_core", "_decks", "_rules", "_start")

    def __init__(
        self, players: int = 2, *, seed: Seed = None, first: int = 0, rules: Rules | None = None
    ) -> None:
        players = as_players(players)
        start, rules = Start(as_seat(first, players, "first")), as_rules(rules)
        self._set_up(Record(rules, dealt(checks.seed(seed), 0, players), start, ()))

    def _set_up(self, record: Record) -> None:
        self._rules, self._decks, self._start, moves = record
        self._core = core.Game(
            encoding.setup(self._rules, len(self._decks)),
            list(map(bytes, self._decks)),
            self._start.first,
            encoding.pack_queue(self._start.queue),
            encoding.pack_cards(self._start.bar),
            encoding.pack_cards(self._start.drain),
        )
        for number, move in enumerate(moves, start=1):
            if self._core.play(move.index) is None:
                raise IllegalMoveError(f"move {number}: {illegal(move, self.legal_moves())}")

    def _record(self) -> Record:
        return Record(self._rules, self._decks, self._start, self.history)

    @staticmethod
    def from_decks(
        decks: Iterable[Iterable[SpeciesLike]], *, first: int = 0, rules: Rules | None = None
    ) -> "Game":
        """`decks[seat]` is twelve species in draw order."""
        checked = as_decks(decks)
        return replay(Record(as_rules(rules), checked, Start(as_seat(first, len(checked), "first")), ()))

    @staticmethod
    def load(path: PathLike) -> "Game":
        return saves.read(path, replay)

    def save(self, path: PathLike) -> None:
        saves.write(path, self._record())

    def copy(self) -> "Game":
        return replay(self._record())

    def __deepcopy__(self, memo: object) -> "Game":
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return replay, (self._record(),)

    @property
    def players(self) -> int:
        return len(self._decks)

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def decks(self) -> Decks:
        """In a game that starts from a position, the cards already played come first."""
        return self._decks

    @property
    def first(self) -> int:
        return self._start.first

    @property
    def history(self) -> tuple[Move, ...]:
        return tuple([MOVES[index] for index in self._core.history()])

    @property
    def to_move(self) -> int:
        return self._core.mover()

    @property
    def is_over(self) -> bool:
        return self._core.is_over()

    @property
    def queue(self) -> tuple[Card, ...]:
        return encoding.unpack_queue(self._core.queue())

    @property
    def bar(self) -> tuple[Card, ...]:
        return encoding.unpack_cards(self._core.bar())

    @property
    def drain(self) -> tuple[Card, ...]:
        return encoding.unpack_cards(self._core.drain())

    @property
    def scores(self) -> tuple[int, ...]:
        """Animals or points, without the tie-break."""
        return self._core.scores()

    @property
    def winners(self) -> tuple[int, ...]:
        """Empty until the game is over."""
        return encoding.unpack_seats(self._core.winners())

    def hand(self, seat: int) -> tuple[Species, ...]:
        """Weakest first."""
        return encoding.unpack_species(self._core.hand(as_seat(seat, self.players)))

    def legal_moves(self) -> tuple[Move, ...]:
        """In index order; none once the game is over."""
        return encoding.unpack_moves(self._core.legal())

    def preview(self, move: MoveLike) -> Turn:
        """What `play` would do."""
        return self.view(self.to_move).preview(move)

    def play(self, move: MoveLike) -> Turn:
        """An illegal move raises IllegalMoveError and changes nothing."""
        if type(move) is not Move:
            move = as_move(move)
        before = self._core.play(move.index)
        if before is None:
            raise illegal(move, self.legal_moves())
        return LazyTurn(before[0], before[1], move)

    def undo(self) -> Move:
        """Take back the last move, and return it."""
        index = self._core.undo()
        if index is None:
            raise ValueError("there is no move to undo")
        return MOVES[index]

    def view(self, seat: int) -> "View":
        """All that this seat may know, and no more."""
        seat = as_seat(seat, self.players)
        mover, hand, queue, bar, drain, history = self._core.seen_by(seat)
        return _view(
            seat=seat,
            players=self.players,
            rules=self._rules,
            to_move=mover,
            hand=encoding.unpack_species(hand),
            queue=encoding.unpack_queue(queue),
            bar=encoding.unpack_cards(bar),
            drain=encoding.unpack_cards(drain),
            history=tuple([MOVES[index] for index in history]),
            _start=self._start,
        )

    def __repr__(self) -> str:
        state = f"won by {self.winners}" if self.is_over else f"seat {self.to_move} to move"
        return f"<Game after {self._core.turns} moves, {state}, scores {self.scores}, queue {self.queue}>"


def replay(record: Record) -> Game:
    game = Game.__new__(Game)
    game._set_up(record)
    return game


def dealt(seed: int, game: int, players: int) -> Decks:
    return tuple(tuple([_SPECIES[strength] for strength in deck]) for deck in core.deal(seed, game, players))


def resumed(rules: Rules, players: int, seed: int, number: int, first: int, history: Iterable[int]) -> Game:
    """One game of a seed, after some moves by index."""
    return replay(
        Record(rules, dealt(seed, number, players), Start(first), [MOVES[index] for index in history])
    )


@dataclass(frozen=True, init=False)
class View:
    """What one seat may know. Get one from `Game.view` or `View.from_position`."""

    seat: int
    players: int
    rules: Rules
    to_move: int
    hand: tuple[Species, ...]
    queue: tuple[Card, ...]
    bar: tuple[Card, ...]
    drain: tuple[Card, ...]
    history: tuple[Move, ...]
    _start: Start = field(compare=False, repr=False)

    def __init__(self, *args: object, **kwargs: object) -> None:
        # The core trusts a view, so none may be made without its checks.
        raise TypeError("get a View from Game.view or View.from_position")

    @staticmethod
    def from_position(
        *,
        players: int = 2,
        seat: int = 0,
        hand: Iterable[SpeciesLike],
        queue: Iterable[CardLike] = (),
        bar: Iterable[CardLike] = (),
        drain: Iterable[CardLike] = (),
        rules: Rules | None = None,
    ) -> "View":
        """A view with `seat` to move and no history. An impossible position raises ValueError."""
        players, rules, held = as_players(players), as_rules(rules), distinct_species("the hand", hand)
        start = as_start(players, seat, queue, bar, drain)
        check_hand(start, held, rules)
        return _view(
            seat=start.first,
            players=players,
            rules=rules,
            to_move=start.first,
            hand=tuple(sorted(held)),
            queue=start.queue,
            bar=start.bar,
            drain=start.drain,
            history=(),
            _start=start,
        )

    @property
    def is_over(self) -> bool:
        return self.players * len(Species) - len(self.bar) - len(self.drain) < FULL_QUEUE

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(
            sum(points_of(self.rules, card.species) for card in self.bar if card.owner == seat)
            for seat in range(self.players)
        )

    def unplayed(self, seat: int) -> tuple[Species, ...]:
        """A seat's hand and pile together, weakest first."""
        seat = as_seat(seat, self.players)
        played = {card.species for card in self.queue + self.bar + self.drain if card.owner == seat}
        return tuple(species for species in Species if species not in played)

    def legal_moves(self) -> tuple[Move, ...]:
        """None unless it is this seat's turn."""
        if self.seat != self.to_move or self.is_over:
            return ()
        return encoding.unpack_moves(
            turn.legal(encoding.pack_queue(self.queue), encoding.pack_species(self.hand))
        )

    def _why_no_move(self) -> str:
        return (
            "the game is over"
            if self.is_over
            else f"it is seat {self.to_move}'s turn, not seat {self.seat}'s"
        )

    def preview(self, move: MoveLike) -> Turn:
        move, legal = as_move(move), self.legal_moves()
        if move not in legal:
            raise illegal(move, legal, self._why_no_move())
        return LazyTurn(encoding.pack_queue(self.queue), self.seat, move)

    def observation(self) -> "NDArray[np.uint8]":
        """This view as a row of `Batch.observe`; docs/research.md has the layout."""
        import numpy as np

        row = np.zeros(len(Species) * self.players + 1, np.uint8)
        held = [Card(species, self.seat) for species in self.hand]
        places = [[card] for card in self.queue] + [[]] * (FULL_QUEUE - 1 - len(self.queue))
        for code, cards in enumerate((held, *places, self.bar, self.drain), start=1):
            for card in cards:
                row[len(Species) * ((card.owner - self.seat) % self.players) + card.species - 1] = code
        row[-1] = (self.to_move - self.seat) % self.players
        return row

    def sample(self, seed: Seed = None) -> Game:
        """A game that this seat could not tell from the real one. All such deals are equally likely."""
        rng, decks = random.Random(checks.seed(seed)), []
        for seat in range(self.players):
            own_moves = self.history[(seat - self._start.first) % self.players :: self.players]
            played, hand = [move.species for move in own_moves], self.hand if seat == self.seat else ()
            decks.append(sample_deck(rng, self._start.played(seat), played, hand, self.rules.hand_size))
        return replay(Record(self.rules, tuple(decks), self._start, self.history))


def _view(**members: object) -> View:
    view = View.__new__(View)
    view.__dict__.update(members)
    return view


def check_has_move(view: View) -> None:
    if checks.instance("view", view, View).seat != view.to_move or view.is_over:
        raise ValueError(f"there is no move to choose: {view._why_no_move()}")


def sight_of(view: View) -> Sight:
    """A view as the core takes it."""
    check_has_move(view)
    return Sight(
        encoding.setup(view.rules, view.players),
        view.seat,
        encoding.pack_species(view.hand),
        encoding.pack_queue(view.queue),
        encoding.pack_cards(view.bar),
        encoding.pack_cards(view.drain),
        b"" if view._start.cards else bytes([move.index for move in view.history]),
    )
