"""Beast Arena in plain Python, to be read beside docs/arena.md.

The session is a generator. It yields whenever it needs a card, a roll or a move, and is sent that.
"""

from __future__ import annotations

import contextlib
from collections.abc import Generator, Iterable
from typing import Any, TypeAlias, TypeVar

from beastbar.common import checks
from beastbar.common.errors import IllegalMoveError, quote
from beastbar.model.arena.fights.chart import Chart, as_chart
from beastbar.model.arena.moves import Event, Move, as_move, outwardly
from beastbar.model.arena.rules import DIE, Rules, as_players, as_purses, as_rules

T = TypeVar("T")
Waiting: TypeAlias = Generator[tuple[str, int, list[Any]], Any, T]  # yields (what, for whom, the choices)


class ArenaTable:
    """A session of Beast Arena in plain Python, like ``arena.Table(manual=True)`` as far as the rules go.

    Parameters
    ----------
    players, chart, rules, purses, dealer
        As in `beastbar.arena.Table`.

    Attributes
    ----------
    players, chart, rules, dealer, to_move, waits_for, pot, stake, hands_played, history, winners
        As on `beastbar.arena.Table`.

    Raises
    ------
    ValueError
        If an argument is out of range, or fewer than two seats have chips.

    Examples
    --------
    >>> from beastbar import reference
    >>> table = reference.ArenaTable(2, dealer=1)
    >>> table.feed("tiger")
    >>> table.feed("lion")
    >>> print(*table.legal_moves())
    keep swap
    """

    def __init__(
        self,
        players: int = 2,
        *,
        chart: Chart | None = None,
        rules: Rules | None = None,
        purses: Iterable[int] | None = None,
        dealer: int | None = None,
    ) -> None:
        self.chart, self.rules = as_chart(chart), as_rules(rules)
        self.players = as_players(players, len(self.chart.animals))
        self._purses = list(as_purses(purses, self.players, self.rules))
        self.dealer = None if dealer is None else checks.whole_number("dealer", dealer, 0, self.players - 1)
        self.pot = self.stake = self.hands_played = 0
        self.history: tuple[Event, ...] = ()
        self.winners: tuple[int, ...] = ()
        self._session = self._play_session()
        self._send(None)

    # ---- the rules ----

    def _with_chips_after(self, seat: int) -> list[int]:
        clockwise = ((seat + step) % self.players for step in range(1, self.players + 1))
        return [other for other in clockwise if self._purses[other]]

    def _pay(self, seat: int, chips: int) -> int:
        chips = min(chips, self._purses[seat])
        self._purses[seat] -= chips
        self.pot += chips
        return chips

    def _play_session(self) -> Waiting[None]:
        if self.dealer is None:
            self.dealer = yield from self._roll_for_dealer()
        while True:
            yield from self._play_hand(self.dealer)
            self.hands_played += 1
            left = self._with_chips_after(self.dealer)
            if len(left) == 1 or self.hands_played == self.rules.max_hands:
                break
            self.dealer = left[0]
        self.winners = tuple(seat for seat, purse in enumerate(self._purses) if purse == max(self._purses))

    def _roll_for_dealer(self) -> Waiting[int]:
        rolling = self._with_chips_after(-1)
        while len(rolling) > 1:
            rolls = {}
            for seat in rolling:
                rolls[seat] = yield "roll", seat, list(range(1, DIE + 1))
                self._note(Event("roll", seat, roll=rolls[seat]))
            rolling = [seat for seat in rolling if rolls[seat] == max(rolls.values())]
        return rolling[0]

    def _play_hand(self, dealer: int) -> Waiting[None]:
        self._note(Event("deal", dealer))
        self.stake = self.rules.ante
        seats, deck, cards = self._with_chips_after(dealer), list(self.chart.animals), {}

        def draw(seat: int) -> Waiting[None]:
            cards[seat] = yield "card", seat, deck
            deck.remove(cards[seat])
            self._note(Event("card", seat, animal=cards[seat]))

        for seat in seats:
            yield from draw(seat)
            self._note(Event("ante", seat, chips=self._pay(seat, self.rules.ante)))
        for seat in seats:
            move = yield "move", seat, [Move("keep"), Move("swap")]
            self._note(Event("move", seat, move, chips=0))
            if move.kind == "swap":
                yield from draw(seat)

        caller = yield from self._bet(seats)
        winner = seats[0] if caller is None else (yield from self._showdown(seats, caller, cards))
        self._note(Event("win", winner, chips=self.pot))
        self._purses[winner] += self.pot
        self.pot = 0

    def _bets(self, purse: int, round_number: int) -> list[Move]:
        rules, moves = self.rules, [Move("stack")]
        may_bet = rules.max_rounds is None or round_number <= rules.max_rounds
        if may_bet and purse >= self.stake:
            moves.append(Move("stick"))
        if rules.first_round_fight or round_number > 1 or purse < self.stake:
            moves.append(Move("fight"))
        if may_bet:
            moves += [
                Move("raise", n) for n in range(self.stake + 1, min(purse, rules.max_stake or purse) + 1)
            ]
        return moves

    def _bet(self, seats: list[int]) -> Waiting[int | None]:
        """Strikes those who stack from `seats`. Returns who called the fight, if anyone did."""
        round_number = 0
        while True:
            round_number += 1
            for seat in list(seats):
                move = yield "move", seat, self._bets(self._purses[seat], round_number)
                self.stake = move.amount or self.stake
                cost = {"stack": 0, "fight": 2 * self.stake}.get(move.kind, self.stake)
                self._note(Event("move", seat, move, chips=self._pay(seat, cost)))
                if move.kind == "fight":
                    return seat
                if move.kind == "stack":
                    seats.remove(seat)
                if len(seats) == 1:
                    return None

    def _showdown(self, seats: list[int], caller: int, cards: dict[int, str]) -> Waiting[int]:
        for seat in seats:
            self._note(Event("show", seat, animal=cards[seat]))
        if self.rules.discussion:
            named: set[int | None] = set()
            for seat in seats:
                verdicts = [Move("verdict", other) for other in sorted(seats)]
                move = yield "move", seat, [*verdicts, Move("roll")]
                self._note(Event("move", seat, move, chips=0))
                named.add(move.amount)
            if len(named) == 1 and (agreed := named.pop()) is not None:
                return agreed
        left, place = caller, seats.index(caller)
        for rival in seats[place + 1 :] + seats[:place]:
            needs = self.chart.needs(cards[left], cards[rival])
            roll = yield "roll", left, list(range(1, DIE + 1))
            self._note(Event("fight", left, rival=rival, needs=needs, roll=roll))
            left = left if roll <= needs else rival
        return left

    # ---- driving it ----

    def _note(self, event: Event) -> None:
        self.history += (event,)

    def _send(self, answer: object) -> None:
        self.waits_for: str | None = None
        self._choices: list[Any] = []
        with contextlib.suppress(StopIteration):
            self.waits_for, self.to_move, self._choices = self._session.send(answer)

    @property
    def purses(self) -> tuple[int, ...]:
        """Each seat's chips, without those that it has put in the pot."""
        return tuple(self._purses)

    @property
    def is_over(self) -> bool:
        """Whether the session has ended."""
        return self.waits_for is None

    def legal_moves(self) -> tuple[Move, ...]:
        """Return the moves of the seat to move. Each raise may also be played as a bluff."""
        return tuple(self._choices) if self.waits_for == "move" else ()

    def outcomes(self) -> tuple[str | int, ...]:
        """Return the cards or rolls that can be fed now."""
        return () if self.waits_for == "move" else tuple(self._choices)

    def play(self, move: Move | str) -> None:
        """Play a move for the seat to move. Raises IllegalMoveError if it is not legal."""
        if outwardly(as_move(move)) not in self.legal_moves():
            raise IllegalMoveError(f"'{move}' is illegal here")
        self._send(as_move(move))

    def feed(self, outcome: str | int) -> None:
        """Give the table the card or roll that it waits for. Raises ValueError if it cannot happen now."""
        if outcome not in self.outcomes():
            raise ValueError(f"{quote(outcome)} cannot happen now")
        self._send(outcome)
