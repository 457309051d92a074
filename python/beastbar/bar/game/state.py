"""A game with every card known, and one seat's view of it. Each can make the other."""

from __future__ import annotations

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self

from beastbar.bar.game import codes, encoding, saves
from beastbar.bar.game.knowledge import Knowledge, packed_view, view_from, view_of
from beastbar.bar.game.positions import Start
from beastbar.bar.game.sampling import sample_deck
from beastbar.bar.game.saves import SavedGame
from beastbar.bar.game.turns import LazyTurn
from beastbar.bar.pictures.boards import Board, seat_names
from beastbar.bar.pictures.drawings import board_svg
from beastbar.common import checks
from beastbar.common.checks import Seed
from beastbar.common.errors import IllegalMoveError, ParseError, quote
from beastbar.common.plain import plain
from beastbar.model.bar.animals import Animal
from beastbar.model.bar.cards import Card, Decks, Kind, SpeciesLike, as_players, as_seat
from beastbar.model.bar.events import Turn
from beastbar.model.bar.moves import Move, MoveLike, illegal
from beastbar.model.bar.rules import DEFAULT_RULES, Rules, as_decks, as_rules, kinds_of, own_animals_of
from beastbar.storage.files import PathLike
from beastcore.bar.arguments import PackedView
from beastcore.bar.rules import compiled as core
from beastcore.bar.rules.compiled import WIN_SHARES

_new = object.__new__


@dataclass(frozen=True, init=False)
class View(Knowledge):
    """What one seat may know. Get one from `Game.view`, `View.at_start` or `View.from_position`.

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

    @property
    def code(self) -> str:
        """One word, safe in a URL, with the rules, the history and only what this seat knows."""
        own = (self.hand, self.set_aside)
        return codes.code_of(
            codes.Coded(self.rules, self.players, self.seat, self._start, self.history, *own)
        )

    def to_dict(self) -> dict[str, Any]:
        """All that the seat knows, with its legal moves, in JSON's own types. Moves and animals are text."""
        members = (
            "seat",
            "players",
            "to_move",
            "is_over",
            "rules",
            "hand",
            "set_aside",
            "scores",
            "history",
            "code",
            "queue",
            "bar",
            "drain",
        )
        return {
            "format": "beastbar-view",
            "version": 1,
            **{name: plain(getattr(self, name)) for name in members},
            "unplayed": plain([self.unplayed(seat) for seat in range(self.players)]),
            "legal_moves": plain(self.legal_moves()),
        }

    @classmethod
    def from_code(cls, code: str, *, animals: Iterable[Animal] = ()) -> Self:
        """The view that has this `code`.

        Parameters
        ----------
        code : str
            Spaces and line breaks in it do no harm.
        animals : iterable of Animal, optional
            Any own animals that its rules have.

        Raises
        ------
        ParseError
            If it is damaged, or an animal is missing or has changed.

        Examples
        --------
        >>> import beastbar as bb
        >>> view = bb.Game(seed=7).view(0)
        >>> bb.View.from_code(view.code) == view
        True
        """
        try:
            return view_from(cls, codes.read_code(code, animals))
        except ValueError as error:
            raise ParseError(f"the code {quote(code)} cannot be read: {error}") from None

    def __str__(self) -> str:
        return str(board_of([self]))

    def _repr_svg_(self) -> str:
        return board_svg(board_of([self]))

    def sample(self, seed: Seed = None) -> Game:
        """Deal a game that this seat could not tell from the real one. All such deals are equally likely."""
        rng, decks = random.Random(checks.seed(seed)), []
        for seat in range(self.players):
            own_moves = self.history[(seat - self._start.first) % self.players :: self.players]
            played = [move.species for move in own_moves]
            hand, aside = (self.hand, self.set_aside) if seat == self.seat else ((), ())
            decks.append(sample_deck(rng, self.rules, self._start.played(seat), played, hand, aside))
        return replay(SavedGame(self.rules, tuple(decks), self._start, self.history))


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

    __slots__ = ("_core", "_decks", "_decoder", "_rules", "_start")

    def __init__(
        self, players: int = 2, *, seed: Seed = None, first: int = 0, rules: Rules | None = None
    ) -> None:
        players = as_players(players)
        start, rules = Start(as_seat(first, players, "first")), as_rules(rules)
        self._set_up(SavedGame(rules, dealt(checks.seed(seed), 0, players, rules), start, ()))

    def _set_up(self, record: SavedGame) -> None:
        self._rules, self._decks, self._start, moves = record
        self._decoder = encoding.decoder(self._rules)
        self._core = core.Game(
            encoding.setup(self._rules, len(self._decks)),
            [bytes([kind.strength for kind in deck]) for deck in self._decks],
            self._start.first,
            encoding.pack_queue(self._start.queue),
            encoding.pack_cards(self._start.bar),
            encoding.pack_cards(self._start.drain),
        )
        for number, move in enumerate(moves, start=1):
            if self._core.play(move.index) is None:
                raise IllegalMoveError(f"move {number}: {illegal(move, self.legal_moves())}")

    def _saved(self) -> SavedGame:
        return SavedGame(self._rules, self._decks, self._start, self.history)

    @staticmethod
    def from_decks(
        decks: Iterable[Iterable[SpeciesLike]], *, first: int = 0, rules: Rules | None = None
    ) -> Game:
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
        return replay(SavedGame(rules, checked, Start(as_seat(first, len(checked), "first")), ()))

    @staticmethod
    def load(path: PathLike, *, animals: Iterable[Animal] = ()) -> Game:
        """Read a game that `save` wrote, with any own `animals` that it names.

        Raises ParseError if the file is malformed, or one of those is missing or has changed.
        """
        with saves.SAVED_GAME.reading(path) as fields:
            return replay(saves.saved_game(fields, animals))

    def save(self, path: PathLike) -> None:
        """Write the rules, deal and moves to a JSON file, replacing it. Raises OSError if it cannot."""
        saves.SAVED_GAME.write(path, self._saved().fields())

    def copy(self) -> Game:
        """An independent game with the same deal and history."""
        return replay(self._saved())

    def __deepcopy__(self, memo: object) -> Game:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return replay, (self._saved(),)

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
        return self._decoder.history(self._core.history())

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
        return self._decoder.line(self._core.queue())

    @property
    def bar(self) -> tuple[Card, ...]:
        """The cards that have entered the bar."""
        return self._decoder.cards(self._core.bar())

    @property
    def drain(self) -> tuple[Card, ...]:
        """The cards that have gone down the drain."""
        return self._decoder.cards(self._core.drain())

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's animals or points in the bar, without the tie-break."""
        return self._core.scores()

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that win or share the win; empty until the game is over."""
        mask = self._core.winners()
        return tuple(seat for seat in range(self.players) if mask >> seat & 1)

    def hand(self, seat: int) -> tuple[Kind, ...]:
        """The species that a seat holds, weakest first. Raises ValueError if there is no such seat."""
        return self._decoder.species(self._core.hand(as_seat(seat, self.players)))

    def legal_moves(self) -> tuple[Move, ...]:
        """The moves of the seat to move, in index order; none once the game is over."""
        return self._decoder.legal(self._core.legal())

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
        if type(move) is not Move or self._decoder.moves.get(move.index) is not move:  # spares loops a call
            move = own_animals_of(self._rules).move(move)
        before = self._core.play(move.index)
        if before is None:
            raise illegal(move, self.legal_moves())
        turn = _new(LazyTurn)  # A call of `__init__` would take a tenth of a loop's time.
        turn._rules, turn._move, turn._events = self._rules, move, ()
        turn._before, turn._seat = before
        return turn

    def undo(self) -> Move:
        """Take back the last move, and return it. Raises ValueError if there is none."""
        index = self._core.undo()
        if index is None:
            raise ValueError("there is no move to undo")
        return self._decoder.moves[index]

    def view(self, seat: int) -> View:
        """Return what a seat may know, and no more. Raises ValueError if there is no such seat."""
        seat = as_seat(seat, self.players)
        return view_of(View, seat, self.players, self._rules, self._start, self._core.seen_by(seat))

    def _board(self) -> Board:
        return board_of([self.view(seat) for seat in range(self.players)])

    def __str__(self) -> str:
        return str(self._board())

    def _repr_svg_(self) -> str:
        return board_svg(self._board())

    def __repr__(self) -> str:
        state = f"won by {self.winners}" if self.is_over else f"seat {self.to_move} to move"
        return f"<Game after {self._core.turns} moves, {state}, scores {self.scores}, queue {self.queue}>"


def board_of(views: Sequence[View], names: Sequence[str] | None = None) -> Board:
    """The board of one position, with the hand of each of these views."""
    view = views[0]
    return Board(
        view.rules,
        names or seat_names(view.players),
        None if view.is_over else view.to_move,
        view.queue,
        view.bar,
        view.drain,
        {each.seat: each.hand for each in views},
        {each.seat: each.set_aside for each in views},
    )


def check_has_move(view: View) -> None:
    if not checks.instance("view", view, View)._legal:
        raise ValueError(f"there is no move to choose: {view._why_no_move()}")


def packed_to_move(view: View) -> PackedView:
    """A view as the core takes it, of a seat that has a move to choose."""
    check_has_move(view)
    return packed_view(view)


def replay(record: SavedGame) -> Game:
    game = Game.__new__(Game)
    game._set_up(record)
    return game


def final_shares(game: Game) -> tuple[float, ...]:
    """Each seat's share of the win; all 0 until the game is over."""
    return WIN_SHARES[game._core.winners()][: game.players]


def dealt(
    seed: int,
    game: int,
    players: int,
    rules: Rules = DEFAULT_RULES,
    known: tuple[bytes, ...] | None = None,
    asides: tuple[int, ...] = (),
) -> Decks:
    """The decks of a game of a seed. A seat's first cards may be `known`, and those it sets aside."""
    kinds = kinds_of(rules)
    return tuple(
        tuple([kinds[strength - 1] for strength in deck])
        for deck in core.deal(encoding.setup(rules, players), seed, game, known, asides)
    )
