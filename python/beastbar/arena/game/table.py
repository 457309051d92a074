"""A session of Beast Arena on the compiled core."""

from __future__ import annotations

import copy
import itertools
import threading
from collections.abc import Iterable, Iterator
from typing import Any

from beastbar.arena.game import encoding
from beastbar.arena.game.encoding import Phase, State
from beastbar.arena.game.saves import SAVED_SESSION, Session
from beastbar.arena.game.views import View, check_legal, view_of
from beastbar.common import checks
from beastbar.common.checks import Seed
from beastbar.common.errors import quote
from beastbar.model.arena.fights.chart import Chart, as_chart
from beastbar.model.arena.moves import Event, Move, as_move, known_to
from beastbar.model.arena.rules import DIE, Rules, as_players, as_purses, as_rules
from beastbar.storage.files import PathLike
from beastcore.arena import compiled as core

_WAITS_FOR = ("roll", "card", "card", "roll", "move", "move", "move", None)  # by phase


class Table:
    """A session of Beast Arena, in which a new hand is dealt whenever one ends.

    The table knows every card, so give a policy only a `view` of it.

    Parameters
    ----------
    players : int, default 2
        From 2 to 8. The chart needs two animals for each.
    chart : Chart, optional
        The deck. By default the sample.
    rules : Rules, optional
        By default ``Rules()``.
    seed : int or numpy.random.Generator, optional
        Fixes the cards and the rolls.
    purses : iterable of int, optional
        Each seat's chips at the start. By default all have ``rules.purse``.
    dealer : int, optional
        The seat that deals first. By default the players roll for it.
    manual : bool, default False
        Whether to wait for `feed` to bring each card and roll.

    Raises
    ------
    ValueError
        If an argument is out of range, or fewer than two seats have chips.

    Examples
    --------
    >>> from beastbar import arena
    >>> table = arena.Table(2, seed=7, dealer=1)
    >>> for move in ["keep", "keep", "raise:3", "stack"]:
    ...     events = table.play(move)
    >>> print(events[1])
    seat 0 takes the pot of 5
    >>> table.hands_played
    1
    """

    def __init__(
        self,
        players: int = 2,
        *,
        chart: Chart | None = None,
        rules: Rules | None = None,
        seed: Seed = None,
        purses: Iterable[int] | None = None,
        dealer: int | None = None,
        manual: bool = False,
    ) -> None:
        chart, rules = as_chart(chart), as_rules(rules)
        chips = as_purses(purses, as_players(players, len(chart.animals)), rules)
        dealer = None if dealer is None else checks.whole_number("dealer", dealer, 0, len(chips) - 1)
        self._open(chart, rules, chips, dealer, checks.instance("manual", manual, bool), checks.seed(seed), 0)

    def _open(
        self,
        chart: Chart,
        rules: Rules,
        purses: tuple[int, ...],
        dealer: int | None,
        manual: bool,
        seed: int,
        game: int,
    ) -> None:
        self._opening = (chart, rules, purses, dealer, manual, seed, game)
        self._chart, self._rules, self._manual = chart, rules, manual
        self._core = core.Table(encoding.limits(len(purses), chart, rules), purses, dealer, seed, game)
        self._lock = threading.RLock()
        self._inputs: list[Move | str | int] = []
        self._events: list[Event] = []
        self._hand_begins = 0  # an index into the events
        self._now = State(*self._core.state())
        self._note_deal()
        self._let_chance_act()

    def __reduce__(self) -> tuple[Any, ...]:
        return reopen, (self._opening, tuple(self._inputs))

    def save(self, path: PathLike) -> None:
        """Write the session as JSON, whole or not at all. Raises OSError if that fails."""
        chart, rules, purses, dealer, manual, seed, _ = self._opening
        seats, inputs = ["person"] * len(purses), tuple(self._inputs)
        SAVED_SESSION.write(
            path, Session(chart, rules, None if manual else seed, seats, inputs, purses, dealer).fields()
        )

    @staticmethod
    def load(path: PathLike) -> Table:
        """Read a session that `save`, the terminal or the browser wrote. Raises ParseError for a bad file."""
        with SAVED_SESSION.reading(path) as fields:
            return table_of(Session.of(fields))

    def copy(self) -> Table:
        """Return an independent table in the same state, with the same cards and rolls to come."""
        with self._lock:
            twin = Table.__new__(Table)
            own = {name: copy.copy(getattr(self, name)) for name in ("_core", "_inputs", "_events")}
            vars(twin).update(vars(self), _lock=threading.RLock(), **own)
            return twin

    def __deepcopy__(self, memo: object) -> Table:
        return self.copy()

    @property
    def players(self) -> int:
        """The number of seats, counting those without chips."""
        return len(self._now.purses)

    @property
    def chart(self) -> Chart:
        """The deck, and who wins each fight on which roll."""
        return self._chart

    @property
    def rules(self) -> Rules:
        """The rules of this session."""
        return self._rules

    @property
    def to_move(self) -> int:
        """The seat whose move, card or roll comes next."""
        return self._now.mover

    @property
    def dealer(self) -> int | None:
        """The seat that deals this hand. None only while a manual table rolls for one."""
        return None if self._now.dealer < 0 else self._now.dealer

    @property
    def purses(self) -> tuple[int, ...]:
        """Each seat's chips, without those that it has put in the pot."""
        return self._now.purses

    @property
    def pot(self) -> int:
        """The chips paid in this hand so far."""
        return self._now.pot

    @property
    def stake(self) -> int:
        """The chips that it costs to stay in on a turn."""
        return self._now.stake

    @property
    def hands_played(self) -> int:
        """The number of hands that have ended."""
        return self._now.hands_played

    @property
    def is_over(self) -> bool:
        """Whether one seat has all the chips, or ``rules.max_hands`` hands have ended."""
        return bool(self._now.winners)

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won the session. Empty until it is over."""
        return encoding.seats(self._now.winners)

    @property
    def history(self) -> tuple[Event, ...]:
        """The full record, with every card and bluff."""
        return tuple(self._events)

    @property
    def waits_for(self) -> str | None:
        """What comes next: "move", on a manual table also "card" or "roll", and None at the end."""
        return _WAITS_FOR[self._now.phase]

    def view(self, seat: int) -> View:
        """Return what a seat knows now. Raises ValueError if there is no such seat."""
        seat = checks.whole_number("seat", seat, 0, self.players - 1)
        with self._lock:
            now, history = self._now, known_to(seat, self._events[self._hand_begins :])
        return view_of(seat, self._chart, self._rules, now, history, now.hands_played)

    def legal_moves(self) -> tuple[Move, ...]:
        """Return the moves of the seat to move. Each raise may also be played as a bluff."""
        return self.view(self.to_move).legal_moves()

    def play(self, move: Move | str) -> tuple[Event, ...]:
        """Play a move for the seat to move.

        Parameters
        ----------
        move : Move or str
            Such as ``"stick"`` or ``"raise:5"``.

        Returns
        -------
        tuple of Event
            What happened until the table next had to wait, as the seat that moved saw it.

        Raises
        ------
        ParseError
            If the text is not a move.
        IllegalMoveError
            If the move is not legal now. Nothing changes.
        """
        move = as_move(move)
        with self._lock:
            before, begin = self._now, len(self._events)
            if not self._core.decide(*encoding.pair_of(move)):
                check_legal(self.view(before.mover), move)
            self._inputs.append(move)
            now = self._now = State(*self._core.state())
            self._events.append(Event("move", before.mover, move, chips=max(0, now.pot - before.pot)))
            if move.kind == "fight":
                for seat in sorted(encoding.seats(now.seats_in), key=lambda seat: seat <= now.dealer):
                    self._events.append(Event("show", seat, animal=self._chart.animals[now.cards[seat]]))
            self._settle(before)
            self._let_chance_act()
            return known_to(before.mover, self._events[begin:])

    def outcomes(self) -> tuple[str | int, ...]:
        """Return the cards or rolls that a manual table can be fed now. All are equally likely."""
        values = self._core.outcomes()
        return tuple([self._chart.animals[card] for card in values] if self.waits_for == "card" else values)

    def feed(self, outcome: str | int) -> tuple[Event, ...]:
        """Give a manual table the card or roll that it waits for.

        Parameters
        ----------
        outcome : str or int
            An animal's name, or a roll from 1 to 30.

        Returns
        -------
        tuple of Event
            What happened in public.

        Raises
        ------
        ValueError
            If the outcome cannot happen now.

        Examples
        --------
        >>> from beastbar import arena
        >>> table = arena.Table(2, dealer=1, manual=True)
        >>> print(*table.feed("tiger"))
        seat 0 pays an ante of 1
        >>> table.view(0).card, table.waits_for
        ('tiger', 'card')
        """
        with self._lock:
            if self.waits_for == "card" and isinstance(outcome, str):
                value = self._chart.index(outcome)
                if value not in self._core.outcomes():
                    raise ValueError(f"{quote(outcome)} has been dealt in this hand already")
            elif self.waits_for == "roll":
                value = checks.whole_number("a roll", outcome, 1, DIE)
            else:
                raise ValueError(
                    f"the table waits for {self.waits_for or 'nothing'}, not for {quote(outcome)}"
                )
            begin = len(self._events)
            self._inputs.append(outcome if isinstance(outcome, str) else value)
            self._happen(value)
            return known_to(None, self._events[begin:])

    def _let_chance_act(self) -> None:
        while not self._manual and self._now.phase < Phase.SWAPPING:
            self._happen(self._core.random_outcome())

    def _happen(self, value: int) -> None:
        before = self._now
        self._core.feed(value)
        self._now = State(*self._core.state())
        if before.phase == Phase.DEALER_ROLL:
            self._events.append(Event("roll", before.mover, roll=value))
            self._note_deal()
        elif before.phase == Phase.FIGHT_ROLL:
            needs = self._chart.cells[before.cards[before.mover]][before.cards[before.rival]]
            self._events.append(Event("fight", before.mover, rival=before.rival, needs=needs, roll=value))
            self._settle(before)
        else:
            self._events.append(Event("card", before.mover, animal=self._chart.animals[value]))
            if before.phase == Phase.DEAL:
                self._events.append(Event("ante", before.mover, chips=self._now.pot - before.pot))

    def _settle(self, before: State) -> None:
        if self._now.phase == Phase.PAID:
            self._events.append(Event("win", self._now.winner, chips=before.pot))
            self._core.next_hand()
            self._now = State(*self._core.state())
            self._note_deal()

    def _note_deal(self) -> None:
        if self._now.phase == Phase.DEAL:
            self._hand_begins = len(self._events)
            self._events.append(Event("deal", self._now.dealer))

    def __repr__(self) -> str:
        return f"<Table after {self.hands_played} hands, purses {self.purses}, pot {self.pot}>"


def reopen(opening: tuple[Any, ...], inputs: Iterable[Move | str | int] = ()) -> Table:
    table = Table.__new__(Table)
    table._open(*opening)
    for number, given in enumerate(inputs, start=1):
        try:
            table.play(given) if isinstance(given, Move) else table.feed(given)
        except ValueError as error:
            raise type(error)(f"move {number}: {error}") from None
    return table


def table_of(session: Session) -> Table:
    """Play a saved session again. Raises ValueError if a move cannot be."""
    chart, rules, seed, seats, moves, purses, dealer = session
    return reopen(
        (chart, rules, as_purses(purses, len(seats), rules), dealer, seed is None, seed or 0, 0), moves
    )


def decisions_of(table: Table) -> Iterator[tuple[View, Move]]:
    """Each move of a session, with what its player saw."""
    again = reopen(table._opening)
    for given in table._inputs:
        if isinstance(given, Move):
            yield again.view(again.to_move), given
            again.play(given)
        else:
            again.feed(given)


def hands_of(table: Table) -> Iterator[tuple[tuple[int, ...], tuple[Event, ...]]]:
    """Each hand in which a move has been made: the purses before it, and its events from the deal on."""
    purses, history = table._opening[2], table.history
    deals = [number for number, event in enumerate(history) if event.kind == "deal"]
    for begin, end in itertools.pairwise([*deals, len(history)]):
        if any(event.move for event in history[begin:end]):
            yield purses, history[begin:end]
        purses = encoding.purses_after(history[begin:end], purses)
