"""A game, and one seat's view of it. Each can make the other."""

import random
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from beastbar.bar.game import encoding, saves
from beastbar.bar.game.positions import Start, as_start, check_hand
from beastbar.bar.game.sampling import sample_deck
from beastbar.bar.game.saves import Record
from beastbar.bar.game.turns import LazyTurn
from beastbar.common import checks
from beastbar.common.checks import Seed
from beastbar.common.errors import IllegalMoveError
from beastbar.common.hints import ByteArray
from beastbar.model.bar.cards import (
    LONGEST_QUEUE,
    Card,
    CardLike,
    Decks,
    Species,
    SpeciesLike,
    as_players,
    as_seat,
    distinct_species,
)
from beastbar.model.bar.events import Turn
from beastbar.model.bar.moves import MOVES, Move, MoveLike, as_move, illegal
from beastbar.model.bar.rules import DEFAULT_RULES, Rules, as_aside, as_decks, as_rules, points_of
from beastbar.storage.files import PathLike
from beastcore.bar import game as core
from beastcore.bar.arguments import Seen, Sight
from beastcore.bar.rules import ending, turn

_SPECIES = {species.value: species for species in Species}


class Game:
    """One game of Beasty Bar, with every card known. Give policies a `view` of it.

    Parameters
    ----------
    players : int
        From 2 to 4. Seats count from 0.
    seed : int or numpy.random.Generator, optional
        Fixes the deal; by default it is random.
    first : int
        The seat that starts.
    rules : Rules, optional
        By default ``Rules()``.

    Examples
    --------
    >>> import beastbar as bb
    >>> game = bb.Game(players=2, seed=7)
    >>> while not game.is_over:
    ...     turn = game.play(game.legal_moves()[0])
    >>> len(game.history)
    24
    """

    __slots__ = ("_core", "_decks", "_rules", "_setup", "_start")

    def __init__(
        self, players: int = 2, *, seed: Seed = None, first: int = 0, rules: Rules | None = None
    ) -> None:
        players = as_players(players)
        start, rules = Start(as_seat(first, players, "first")), as_rules(rules)
        self._set_up(Record(rules, dealt(checks.seed(seed), 0, players, rules), start, ()))

    def _set_up(self, record: Record) -> None:
        self._rules, self._decks, self._start, moves = record
        self._setup = encoding.setup(self._rules, len(self._decks))
        self._core = core.Game(
            self._setup,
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
        """Start a game from a given deal.

        Parameters
        ----------
        decks : list of lists of species
            For each seat, the species in play, in draw order. The last are those that it sets aside.
        first : int
            The seat that starts.
        rules : Rules, optional
            By default ``Rules()``.

        Raises
        ------
        ValueError
            Unless there are 2 to 4 decks, each with every species once.

        Examples
        --------
        >>> import beastbar as bb
        >>> bb.Game.from_decks([bb.Species, reversed(bb.Species)]).hand(1)[-1].name
        'LION'
        """
        rules = as_rules(rules)
        checked = as_decks(decks, rules)
        return replay(Record(rules, checked, Start(as_seat(first, len(checked), "first")), ()))

    @staticmethod
    def load(path: PathLike) -> "Game":
        """Read a game that `save` wrote. Raises ParseError if the file is malformed."""
        return saves.read(path, replay)

    def save(self, path: PathLike) -> None:
        """Write the rules, deal and moves to a JSON file, replacing it. Raises OSError if it cannot."""
        saves.write(path, self._record())

    def copy(self) -> "Game":
        """An independent game with the same deal and history."""
        return replay(self._record())

    def __deepcopy__(self, memo: object) -> "Game":
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return replay, (self._record(),)

    @property
    def players(self) -> int:
        """The number of seats."""
        return len(self._decks)

    @property
    def rules(self) -> Rules:
        """The rules that the game is played by."""
        return self._rules

    @property
    def decks(self) -> Decks:
        """Each seat's species in draw order, and then those set aside.

        If the game began at a position, those played before it come first.
        """
        return self._decks

    @property
    def first(self) -> int:
        """The seat that makes the first move of `history`."""
        return self._start.first

    @property
    def history(self) -> tuple[Move, ...]:
        """The moves so far, oldest first."""
        return tuple([MOVES[index] for index in self._core.history()])

    @property
    def to_move(self) -> int:
        """The seat whose turn it is."""
        return self._core.mover()

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self._core.is_over()

    @property
    def queue(self) -> tuple[Card, ...]:
        """The cards in the queue, entrance first."""
        return encoding.unpack_queue(self._core.queue())

    @property
    def bar(self) -> tuple[Card, ...]:
        """The cards that have entered the bar."""
        return encoding.unpack_cards(self._core.bar())

    @property
    def drain(self) -> tuple[Card, ...]:
        """The cards that have gone down the drain."""
        return encoding.unpack_cards(self._core.drain())

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's animals or points in the bar, without the tie-break."""
        return self._core.scores()

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that win or share the win; empty until the game is over."""
        return encoding.unpack_seats(self._core.winners())

    def hand(self, seat: int) -> tuple[Species, ...]:
        """The species that a seat holds, weakest first. Raises ValueError if there is no such seat."""
        return encoding.unpack_species(self._core.hand(as_seat(seat, self.players)))

    def legal_moves(self) -> tuple[Move, ...]:
        """The moves of the seat to move, in index order; none once the game is over."""
        return encoding.unpack_moves(self._core.legal())

    def preview(self, move: MoveLike) -> Turn:
        """What `play` would do, without doing it. Raises the same errors."""
        return self.view(self.to_move).preview(move)

    def play(self, move: MoveLike) -> Turn:
        """Make a move for the seat to move, which then draws a card if it has one left.

        Parameters
        ----------
        move : Move, Species or str
            Text is read by `Move.parse`.

        Returns
        -------
        Turn
            All that followed from the move.

        Raises
        ------
        ParseError
            If the text names no move.
        IllegalMoveError
            If the position does not allow the move. The game is then unchanged.

        Examples
        --------
        >>> import beastbar as bb
        >>> game = bb.Game.from_decks([bb.Species, bb.Species])
        >>> print(game.play("monkey"))
        seat 0's monkey joins the queue
        """
        if type(move) is not Move:
            move = as_move(move)
        before = self._core.play(move.index)
        if before is None:
            raise illegal(move, self.legal_moves())
        return LazyTurn(self._setup, before[0], before[1], move)

    def undo(self) -> Move:
        """Take back the last move, and return it. Raises ValueError if there is none."""
        index = self._core.undo()
        if index is None:
            raise ValueError("there is no move to undo")
        return MOVES[index]

    def view(self, seat: int) -> "View":
        """All that this seat may know, and no more. Raises ValueError if there is no such seat."""
        seat = as_seat(seat, self.players)
        return view_of(seat, self.players, self._rules, self._start, self._core.seen_by(seat))

    def __repr__(self) -> str:
        state = f"won by {self.winners}" if self.is_over else f"seat {self.to_move} to move"
        return f"<Game after {self._core.turns} moves, {state}, scores {self.scores}, queue {self.queue}>"


def replay(record: Record) -> Game:
    game = Game.__new__(Game)
    game._set_up(record)
    return game


def final_shares(game: Game) -> tuple[float, ...]:
    """Each seat's share of the win; all 0 until the game is over."""
    return ending.WIN_SHARES[game._core.winners()][: game.players]


def dealt(
    seed: int,
    game: int,
    players: int,
    rules: Rules = DEFAULT_RULES,
    known: tuple[bytes, ...] | None = None,
    asides: tuple[int, ...] = (),
) -> Decks:
    """The decks of a game of a seed. A seat's first cards may be `known`, and those it sets aside."""
    return tuple(
        tuple([_SPECIES[strength] for strength in deck])
        for deck in core.deal(encoding.setup(rules, players), seed, game, known, asides)
    )


@dataclass(frozen=True, init=False)
class View:
    """What one seat may know. Get one from `Game.view` or `View.from_position`.

    Attributes
    ----------
    seat : int
        Whose view this is.
    players : int
        The number of seats.
    rules : Rules
        The rules of the game.
    to_move : int
        The seat whose turn it is.
    hand : tuple of Species
        What `seat` holds, weakest first.
    set_aside : tuple of Species
        What `seat` has set aside, weakest first.
    queue : tuple of Card
        Entrance first.
    bar, drain : tuple of Card
        The cards that have entered the bar, and those that have gone down the drain.
    history : tuple of Move
        Every seat's moves since the deal or the given position, oldest first.
    """

    seat: int
    players: int
    rules: Rules
    to_move: int
    hand: tuple[Species, ...]
    set_aside: tuple[Species, ...]
    queue: tuple[Card, ...]
    bar: tuple[Card, ...]
    drain: tuple[Card, ...]
    history: tuple[Move, ...]
    _start: Start = field(compare=False, repr=False)
    _legal: int = field(compare=False, repr=False)  # a set of moves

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
        set_aside: Iterable[SpeciesLike] = (),
        rules: Rules | None = None,
    ) -> "View":
        """Make a view with `seat` to move and no history, from the cards on a table.

        Parameters
        ----------
        players : int
            From 2 to 4.
        seat : int
            The seat that holds `hand` and is to move.
        hand : list of species
            Each is a Species, a name or a strength.
        queue, bar, drain : list of cards
            Each is a Card or a ``(species, owner)`` pair. The queue is listed entrance first.
        set_aside : list of species
            What the seat has set aside, if the rules ask for that.
        rules : Rules, optional
            By default ``Rules()``.

        Raises
        ------
        ValueError
            If the position is impossible. Only the order of the queue is not questioned.

        Examples
        --------
        >>> import beastbar as bb
        >>> hand = ["lion", "seal", "zebra", "skunk"]
        >>> view = bb.View.from_position(hand=hand, queue=[("hippo", 1)])
        >>> [str(move) for move in view.legal_moves()]
        ['skunk', 'seal', 'zebra', 'lion']
        """
        players, rules, held = as_players(players), as_rules(rules), distinct_species("the hand", hand)
        start, aside = as_start(rules, players, seat, queue, bar, drain), as_aside(set_aside, rules)
        check_hand(start, held, aside, rules)
        packed_hand, packed_queue = encoding.pack_species(held), encoding.pack_queue(start.queue)
        is_over = ending.is_over_after(encoding.setup(rules, players), len(start.cards), len(start.queue))
        legal = 0 if is_over else turn.legal(packed_queue, packed_hand)
        zones = encoding.pack_cards(start.bar), encoding.pack_cards(start.drain)
        seen = start.first, packed_hand, encoding.pack_species(aside), legal, packed_queue, *zones, b""
        return view_of(start.first, players, rules, start, seen)

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        played = len(self.queue) + len(self.bar) + len(self.drain)
        return ending.is_over_after(encoding.setup(self.rules, self.players), played, len(self.queue))

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's animals or points in the bar, without the tie-break."""
        return tuple(
            sum(points_of(self.rules, card.species) for card in self.bar if card.owner == seat)
            for seat in range(self.players)
        )

    def unplayed(self, seat: int) -> tuple[Species, ...]:
        """A seat's hand and pile together, weakest first. Raises ValueError if there is no such seat.

        What another seat has set aside cannot be told from those, and so is among them.
        """
        seat = as_seat(seat, self.players)
        gone = {card.species for card in self.queue + self.bar + self.drain if card.owner == seat}
        gone.update(self.set_aside if seat == self.seat else ())
        return tuple(species for species in self.rules.species if species not in gone)

    def legal_moves(self) -> tuple[Move, ...]:
        """The legal moves, in index order; none unless it is this seat's turn."""
        return encoding.unpack_moves(self._legal)

    def _why_no_move(self) -> str:
        return (
            "the game is over"
            if self.is_over
            else f"it is seat {self.to_move}'s turn, not seat {self.seat}'s"
        )

    def preview(self, move: MoveLike) -> Turn:
        """What a move of this seat would do. Raises IllegalMoveError unless it is in `legal_moves`."""
        move = legal_move(self, move)
        return LazyTurn(
            encoding.setup(self.rules, self.players), encoding.pack_queue(self.queue), self.seat, move
        )

    def observation(self) -> ByteArray:
        """The view as a row of `Batch.observe`; docs/research.md has the layout."""
        import numpy as np

        row = np.zeros(len(Species) * self.players + 1, np.uint8)
        held, aside = ([Card(species, self.seat) for species in own] for own in (self.hand, self.set_aside))
        places = [[card] for card in self.queue] + [[]] * (LONGEST_QUEUE - 1 - len(self.queue))
        for code, cards in enumerate((held, *places, self.bar, self.drain, aside), start=1):
            for card in cards:
                row[len(Species) * ((card.owner - self.seat) % self.players) + card.species - 1] = code
        row[-1] = (self.to_move - self.seat) % self.players
        return row

    def sample(self, seed: Seed = None) -> Game:
        """Deal a game that this seat could not tell from the real one. All such deals are equally likely."""
        rng, decks = random.Random(checks.seed(seed)), []
        for seat in range(self.players):
            own_moves = self.history[(seat - self._start.first) % self.players :: self.players]
            played = [move.species for move in own_moves]
            hand, aside = (self.hand, self.set_aside) if seat == self.seat else ((), ())
            decks.append(sample_deck(rng, self.rules, self._start.played(seat), played, hand, aside))
        return replay(Record(self.rules, tuple(decks), self._start, self.history))


def view_of(seat: int, players: int, rules: Rules, start: Start, seen: Seen) -> View:
    """A view from what the core says that a seat sees."""
    mover, hand, aside, legal, queue, bar, drain, history = seen
    view = View.__new__(View)
    view.__dict__.update(
        seat=seat,
        players=players,
        rules=rules,
        to_move=mover,
        hand=encoding.unpack_species(hand),
        set_aside=encoding.unpack_species(aside),
        queue=encoding.unpack_queue(queue),
        bar=encoding.unpack_cards(bar),
        drain=encoding.unpack_cards(drain),
        history=tuple([MOVES[index] for index in history]),
        _start=start,
        _legal=legal,
    )
    return view


def legal_move(view: View, move: MoveLike) -> Move:
    """Raises IllegalMoveError unless the view's seat may make it."""
    move = as_move(move)
    if not view._legal >> move.index & 1:
        raise illegal(move, view.legal_moves(), view._why_no_move())
    return move


def check_has_move(view: View) -> None:
    if not checks.instance("view", view, View)._legal:
        raise ValueError(f"there is no move to choose: {view._why_no_move()}")


def start_of(view: View) -> Start:
    """The position at which the view's history begins."""
    return view._start


def seen_in(view: View) -> Sight:
    """A view as the core takes it. The hidden cards are the mover's only if the view is."""
    return Sight(
        encoding.setup(view.rules, view.players),
        view.to_move,
        encoding.pack_species(view.hand),
        encoding.pack_species(view.set_aside),
        encoding.pack_queue(view.queue),
        encoding.pack_cards(view.bar),
        encoding.pack_cards(view.drain),
        b"" if view._start.cards else bytes([move.index for move in view.history]),
    )


def sight_of(view: View) -> Sight:
    """The same, for a seat that has a move to choose."""
    check_has_move(view)
    return seen_in(view)
