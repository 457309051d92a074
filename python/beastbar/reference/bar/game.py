"""A whole game. It keeps only the deal and the turns; everything else is worked out from them."""

from __future__ import annotations

import copy
from collections.abc import Iterable

from beastbar.model.bar.cards import Card, Kind, SpeciesLike, as_seat
from beastbar.model.bar.events import Turn
from beastbar.model.bar.moves import Move, MoveLike, illegal
from beastbar.model.bar.rules import (
    Rules,
    as_decks,
    as_rules,
    deck_size,
    own_animals_of,
    points_of,
    tie_break_of,
)
from beastbar.reference.bar.turn import legal_moves, resolve


class Game:
    """A game of Beasty Bar in plain Python, with the members of `beastbar.Game` as far as the rules go.

    Parameters
    ----------
    decks : iterable of iterable of Species or str
        Each seat's animals, in the order in which it draws them. The last are those that it sets aside.
    first : int, default 0
        The seat that starts.
    rules : Rules, optional
        By default ``Rules()``.

    Attributes
    ----------
    decks, first, rules
        As given, once checked.
    players : int
        The number of seats.

    Raises
    ------
    ValueError
        If a deck does not hold each animal once, or the seats are too few or too many.

    Examples
    --------
    >>> from beastbar import Species, reference
    >>> game = reference.Game([list(Species), list(Species)])
    >>> turn = game.play("skunk")
    >>> game.to_move, len(game.queue)
    (1, 1)
    """

    def __init__(
        self, decks: Iterable[Iterable[SpeciesLike]], *, first: int = 0, rules: Rules | None = None
    ) -> None:
        self.rules = as_rules(rules)
        self.decks = as_decks(decks, self.rules)
        self.players = len(self.decks)
        self.first = as_seat(first, self.players, "first")
        self._turns: tuple[Turn, ...] = ()

    @classmethod
    def from_decks(
        cls, decks: Iterable[Iterable[SpeciesLike]], *, first: int = 0, rules: Rules | None = None
    ) -> Game:
        """Make a game as the constructor does, under the name that `beastbar.Game` uses."""
        return cls(decks, first=first, rules=rules)

    @property
    def history(self) -> tuple[Move, ...]:
        """The moves so far, in order."""
        return tuple(turn.move for turn in self._turns)

    @property
    def to_move(self) -> int:
        """The seat whose turn it is."""
        return (self.first + len(self._turns)) % self.players

    @property
    def queue(self) -> tuple[Card, ...]:
        """The cards that are waiting, from the entrance to the back."""
        return self._turns[-1].queue if self._turns else ()

    @property
    def bar(self) -> tuple[Card, ...]:
        """The cards that have been admitted, in the order of their entry."""
        return tuple(card for turn in self._turns for card in turn.admitted)

    @property
    def drain(self) -> tuple[Card, ...]:
        """The cards that have been thrown out, in the order of their leaving."""
        return tuple(card for turn in self._turns for card in turn.drained)

    def hand(self, seat: int) -> tuple[Kind, ...]:
        """Return a seat's cards, weakest first. Raises ValueError if there is no such seat.

        A seat starts with a full hand and draws one card for each that it plays, while the pile lasts.
        """
        seat = as_seat(seat, self.players)
        played = [turn.move.species for turn in self._turns if turn.seat == seat]
        drawn = self.decks[seat][: min(self.rules.hand_size + len(played), deck_size(self.rules))]
        return tuple(sorted(set(drawn) - set(played)))

    @property
    def is_over(self) -> bool:
        """Whether too few cards are left to fill the queue again."""
        unplayed = self.players * deck_size(self.rules) - len(self._turns)
        return len(self.queue) + unplayed < self.rules.queue_size

    def _guests(self, seat: int) -> list[Kind]:
        return [card.species for card in self.bar if card.owner == seat]

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's score for its cards in the bar."""
        return tuple(
            sum(points_of(self.rules, species) for species in self._guests(seat))
            for seat in range(self.players)
        )

    def _tie_break(self, seat: int) -> int:
        return sum(map(tie_break_of, self._guests(seat))) if self.rules.scoring == "count" else 0

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won, or that share the win. Empty until the game is over."""
        if not self.is_over:
            return ()
        standings = [(score, self._tie_break(seat)) for seat, score in enumerate(self.scores)]
        return tuple(seat for seat, standing in enumerate(standings) if standing == max(standings))

    def legal_moves(self) -> tuple[Move, ...]:
        """Return the moves of the seat to move, or none once the game is over."""
        return () if self.is_over else legal_moves(self.rules, self.queue, self.hand(self.to_move))

    def preview(self, move: MoveLike) -> Turn:
        """Return what a move would do, without playing it. Raises IllegalMoveError if it is not legal."""
        move = own_animals_of(self.rules).move(move)
        if move not in self.legal_moves():
            raise illegal(move, self.legal_moves())
        return resolve(self.queue, self.to_move, move, rules=self.rules)

    def play(self, move: MoveLike) -> Turn:
        """Play a move and return what happened. Raises IllegalMoveError if it is not legal."""
        self._turns += (self.preview(move),)
        return self._turns[-1]

    def undo(self) -> Move:
        """Take back the last move and return it. Raises ValueError if there is none."""
        if not self._turns:
            raise ValueError("there is no move to undo")
        last, self._turns = self._turns[-1], self._turns[:-1]
        return last.move

    def copy(self) -> Game:
        """Return an independent game in the same state."""
        return copy.copy(self)
