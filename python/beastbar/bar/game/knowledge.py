"""What one seat may know of a game."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Self, TypeVar

from beastbar.bar.game import encoding
from beastbar.bar.game.codes import Coded
from beastbar.bar.game.positions import Start, as_start, check_hand
from beastbar.bar.game.turns import LazyTurn, resolve
from beastbar.common.hints import ByteArray
from beastbar.model.bar.cards import (
    LONGEST_QUEUE,
    Card,
    CardLike,
    Kind,
    Species,
    SpeciesLike,
    as_players,
    as_seat,
    as_species,
    distinct_species,
)
from beastbar.model.bar.events import Turn
from beastbar.model.bar.moves import Move, MoveLike, illegal
from beastbar.model.bar.rules import Rules, as_aside, as_rules, kinds_of, own_animals_of, scores_of
from beastcore.bar.arguments import PackedView, Seen
from beastcore.bar.rules import compiled as core


@dataclass(frozen=True, init=False)
class Knowledge:
    """All of a `View` that needs no game. `View` adds `sample`, and describes the members."""

    seat: int
    players: int
    rules: Rules
    to_move: int
    hand: tuple[Kind, ...]
    set_aside: tuple[Kind, ...]
    queue: tuple[Card, ...]
    bar: tuple[Card, ...]
    drain: tuple[Card, ...]
    history: tuple[Move, ...]
    _start: Start = field(compare=False, repr=False)
    _legal: bytes = field(compare=False, repr=False)  # the indices of moves

    def __init__(self, *args: object, **kwargs: object) -> None:
        # The core trusts a view, so none may be made without its checks.
        raise TypeError("get a View from Game.view, View.at_start or View.from_position")

    @classmethod
    def from_position(
        cls,
        *,
        players: int = 2,
        seat: int = 0,
        hand: Iterable[SpeciesLike],
        queue: Iterable[CardLike] = (),
        bar: Iterable[CardLike] = (),
        drain: Iterable[CardLike] = (),
        set_aside: Iterable[SpeciesLike] = (),
        rules: Rules | None = None,
    ) -> Self:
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
        players, rules = as_players(players), as_rules(rules)
        held = distinct_species("the hand", hand, kinds_of(rules))
        start, aside = as_start(rules, players, seat, queue, bar, drain), as_aside(set_aside, rules)
        check_hand(start, held, aside, rules)
        return _view_at(cls, start.first, players, rules, start, held, aside, start, ())

    @classmethod
    def at_start(
        cls,
        *,
        players: int = 2,
        seat: int = 0,
        hand: Iterable[SpeciesLike],
        first: int = 0,
        set_aside: Iterable[SpeciesLike] = (),
        rules: Rules | None = None,
    ) -> Self:
        """Make the view of a game that is about to begin. `after` then follows it move by move.

        Parameters
        ----------
        players, rules
            As in `from_position`.
        seat : int
            The seat that holds `hand`.
        hand, set_aside : list of species
            Its first hand, and what it has set aside if the rules ask for that.
        first : int
            The seat that starts.

        Raises
        ------
        ValueError
            If the hand is impossible, or there is no such seat.

        Examples
        --------
        >>> import beastbar as bb
        >>> view = bb.View.at_start(seat=1, hand=["lion", "parrot", "zebra", "skunk"])
        >>> view = view.after("hippo").after("parrot:1", draws="seal")
        >>> view.queue, [str(species) for species in view.hand]
        ((Card('parrot', 1),), ['skunk', 'seal', 'zebra', 'lion'])
        """
        own = cls.from_position(players=players, seat=seat, hand=hand, set_aside=set_aside, rules=rules)
        start = Start(as_seat(first, own.players, "first"))
        return _view_at(cls, own.seat, own.players, own.rules, start, own.hand, own.set_aside, start, ())

    def after(self, move: MoveLike, *, draws: SpeciesLike | None = None) -> Self:
        """Return this seat's view once the seat to move has made a move.

        Parameters
        ----------
        move : Move, Species or str
            Of whichever seat is to move.
        draws : species, optional
            After this seat's own move, the card that it draws. It may be left out if only one is possible.

        Raises
        ------
        IllegalMoveError
            If the move is not possible.
        ValueError
            If `draws` is missing, or is not in this seat's pile.
        """
        move, hand = own_animals_of(self.rules).move(move), set(self.hand)
        if move not in possible_moves(self):
            raise illegal(move, possible_moves(self))
        if self.to_move == self.seat:
            hand = hand - {move.species} | _drawn(
                pile_of(self), None if draws is None else as_species(draws, kinds_of(self.rules))
            )
        elif draws is not None:
            raise ValueError(
                f"this is a move of seat {self.to_move}, whose draws seat {self.seat} does not see"
            )
        now = _after(Start(self.to_move, self.queue, self.bar, self.drain), move, self.players, self.rules)
        history, aside = (*self.history, move), self.set_aside
        return _view_at(
            type(self), self.seat, self.players, self.rules, self._start, hand, aside, now, history
        )

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return core.is_over_after(
            encoding.setup(self.rules, self.players), cards_played(self), len(self.queue)
        )

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's animals or points in the bar, without the tie-break."""
        return scores_of(self.rules, self.bar, self.players)

    def unplayed(self, seat: int) -> tuple[Kind, ...]:
        """A seat's hand and pile together, weakest first. Raises ValueError if there is no such seat.

        What another seat has set aside cannot be told from those, and so is among them.
        """
        seat = as_seat(seat, self.players)
        gone = {card.species for card in self.queue + self.bar + self.drain if card.owner == seat}
        gone.update(self.set_aside if seat == self.seat else ())
        return tuple(species for species in self.rules.species if species not in gone)

    def legal_moves(self) -> tuple[Move, ...]:
        """The legal moves, in index order; none unless it is this seat's turn."""
        return encoding.decoder(self.rules).legal(self._legal)

    def _why_no_move(self) -> str:
        if self.is_over:
            return "the game is over"
        return f"it is seat {self.to_move}'s turn, not seat {self.seat}'s"

    def preview(self, move: MoveLike) -> Turn:
        """What a move of this seat would do. Raises IllegalMoveError unless it is in `legal_moves`."""
        move = legal_move(self, move)
        return LazyTurn(self.rules, encoding.pack_queue(self.queue), self.seat, move)

    def observation(self) -> ByteArray:
        """The view as a row of `Batch.observe`; docs/research.md has the layout."""
        import numpy as np

        from beastbar.bar.game.observations import carrying

        row = np.zeros(len(Species) * self.players + 1, np.uint8)
        held, aside = ([Card(species, self.seat) for species in own] for own in (self.hand, self.set_aside))
        places = [[card] for card in self.queue] + [[]] * (LONGEST_QUEUE - 1 - len(self.queue))
        for code, cards in enumerate((held, *places, self.bar, self.drain, aside), start=1):
            for card in cards:
                ahead = (card.owner - self.seat) % self.players
                row[len(Species) * ahead + card.species.strength - 1] = code
        row[-1] = (self.to_move - self.seat) % self.players
        return carrying(row, self.rules)


K = TypeVar("K", bound=Knowledge)


def cards_played(view: Knowledge) -> int:
    return len(view.queue) + len(view.bar) + len(view.drain)


def turns_of(view: Knowledge) -> list[Turn]:
    """The turns of a view's history."""
    queue, turns = view._start.queue, list[Turn]()
    for number, move in enumerate(view.history, start=view._start.first):
        turns.append(resolve(queue, number % view.players, move, rules=view.rules))
        queue = turns[-1].queue
    return turns


def pile_of(view: Knowledge) -> list[Kind]:
    """The cards that the view's seat has yet to draw."""
    return [species for species in view.unplayed(view.seat) if species not in view.hand]


def _drawn(pile: list[Kind], named: Kind | None) -> set[Kind]:
    if named is None and len(pile) <= 1:
        return set(pile)
    if named is None or named not in pile:
        left = ", ".join(map(str, pile)) or "nothing"
        fault = "the move lacks the card that it draws" if named is None else f"the {named} cannot be drawn"
        error = ValueError(f"{fault}; the pile holds {left}")
        error.add_note("Name the card with draws=.")
        raise error
    return {named}


def possible_moves(view: Knowledge) -> tuple[Move, ...]:
    """The moves that the seat to move might make, as far as the view can tell."""
    if view.to_move == view.seat or view.is_over:
        return view.legal_moves()
    cards = encoding.pack_species(view.unplayed(view.to_move))
    own = encoding.setup(view.rules, view.players).deck
    return encoding.decoder(view.rules).legal(core.legal(own, encoding.pack_queue(view.queue), cards))


def _after(before: Start, move: Move, players: int, rules: Rules) -> Start:
    played = resolve(before.queue, before.first, move, rules=rules)
    bar, drain = before.bar + played.admitted, before.drain + played.drained
    return Start((before.first + 1) % players, played.queue, bar, drain)


def view_from(kind: type[K], coded: Coded) -> K:
    """Raises ValueError unless the moves can be played, and the hand held after them."""
    rules, players, seat, start, moves, hand, aside = coded
    now, setup = start, encoding.setup(rules, players)
    for move in moves:
        is_over = core.is_over_after(setup, len(now.cards), len(now.queue))
        if is_over or move.species in now.played(now.first):
            raise ValueError(f"seat {now.first} cannot play {move} there")
        now = _after(now, move, players, rules)
    check_hand(replace(now, first=seat), hand, as_aside(aside, rules), rules)
    return _view_at(kind, seat, players, rules, start, hand, aside, now, moves)


def _view_at(
    kind: type[K],
    seat: int,
    players: int,
    rules: Rules,
    start: Start,
    hand: Iterable[Kind],
    aside: Iterable[Kind],
    now: Start,
    history: Iterable[Move],
) -> K:
    """`start` is where the history begins, and `now` where it has led."""
    held, queue = encoding.pack_species(hand), encoding.pack_queue(now.queue)
    setup = encoding.setup(rules, players)
    is_over = core.is_over_after(setup, len(now.cards), len(now.queue))
    legal = core.legal(setup.deck, queue, held) if seat == now.first and not is_over else b""
    bar, drain = encoding.pack_cards(now.bar), encoding.pack_cards(now.drain)
    moves = bytes(move.index for move in history)
    seen = (now.first, held, encoding.pack_species(aside), legal, queue, bar, drain, moves)
    return view_of(kind, seat, players, rules, start, seen)


def view_of(kind: type[K], seat: int, players: int, rules: Rules, start: Start, seen: Seen) -> K:
    """A view from what the core says that a seat sees."""
    mover, hand, aside, legal, queue, bar, drain, history = seen
    view, decoder = kind.__new__(kind), encoding.decoder(rules)
    members = {
        "seat": seat,
        "players": players,
        "rules": rules,
        "to_move": mover,
        "hand": decoder.species(hand),
        "set_aside": decoder.species(aside),
        "queue": decoder.line(queue),
        "bar": decoder.cards(bar),
        "drain": decoder.cards(drain),
        "history": decoder.history(history),
        "_start": start,
        "_legal": legal,
    }
    object.__setattr__(view, "__dict__", members)
    return view


def legal_move(view: Knowledge, move: MoveLike) -> Move:
    """Raises IllegalMoveError unless the view's seat may make it."""
    move = own_animals_of(view.rules).move(move)
    if move.index not in view._legal:
        raise illegal(move, view.legal_moves(), view._why_no_move())
    return move


def start_of(view: Knowledge) -> Start:
    """The position at which the view's history begins."""
    return view._start


def packed_view(view: Knowledge) -> PackedView:
    """A view as the core takes it. The hidden cards are the mover's only if the view is."""
    return PackedView(
        encoding.setup(view.rules, view.players),
        view.to_move,
        encoding.pack_species(view.hand),
        encoding.pack_species(view.set_aside),
        encoding.pack_queue(view.queue),
        encoding.pack_cards(view.bar),
        encoding.pack_cards(view.drain),
        b"" if view._start.cards else bytes([move.index for move in view.history]),
        view.history[-1].index if view.history else None,
    )
