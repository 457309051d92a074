"""One seat's view of a table."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from beastbar.arena.game import encoding
from beastbar.arena.game.encoding import Phase, State
from beastbar.common import checks
from beastbar.common.errors import IllegalMoveError, quote
from beastbar.model.arena.fights.chart import Chart, as_chart
from beastbar.model.arena.moves import MOVE_KINDS, Event, Move, as_move, known_to, outwardly
from beastbar.model.arena.rules import Rules, as_players, as_purses, as_rules
from beastcore.arena import compiled as core
from beastcore.arena.arguments import HandSoFar


@dataclass(frozen=True, init=False)
class View:
    """A seat's own card and discard, and all that is public in this hand.

    Get one from `Table.view`, or type one in with `at_start` and `after`.

    Attributes
    ----------
    seat : int
        Whose view this is.
    players : int
        The number of seats, counting those without chips.
    chart : Chart
        The deck.
    rules : Rules
        The rules of the session.
    to_move : int
        The seat whose move, card or roll comes next.
    dealer : int or None
        The seat that deals this hand. None while a manual table rolls for one.
    purses : tuple of int
        Each seat's chips, without those that it has put in the pot.
    pot : int
        The chips paid in this hand so far.
    stake : int
        The chips that it costs to stay in on a turn.
    round : int
        The round of betting, counted from 1.
    hands_played : int
        The number of hands that have ended.
    is_over : bool
        Whether the session has ended.
    seats_in : tuple of int
        The seats that are still in this hand.
    card : str or None
        The seat's animal, if it has been dealt one.
    discard : str or None
        The animal that it swapped away, if it did.
    history : tuple of Event
        This hand so far, without the other seats' hidden cards, and with their bluffs as raises.
    """

    seat: int
    players: int
    chart: Chart
    rules: Rules
    to_move: int
    dealer: int | None
    purses: tuple[int, ...]
    pot: int
    stake: int
    round: int
    hands_played: int
    is_over: bool
    seats_in: tuple[int, ...]
    card: str | None
    discard: str | None
    history: tuple[Event, ...]
    _kinds: int = field(repr=False)  # the set of legal kinds of move
    _highest_raise: int = field(repr=False)

    def __init__(self, *args: object, **kwargs: object) -> None:
        raise TypeError("get a View from Table.view or View.at_start")

    @staticmethod
    def at_start(
        *,
        card: str,
        players: int = 2,
        seat: int = 0,
        dealer: int | None = None,
        chart: Chart | None = None,
        rules: Rules | None = None,
        purses: Iterable[int] | None = None,
    ) -> View:
        """A seat's view of a hand at a real table, once the cards are dealt and the antes paid.

        Parameters
        ----------
        card : str
            The seat's animal.
        players, seat : int
            The number of seats, and whose view it is.
        dealer : int, optional
            By default the last seat with chips.
        chart, rules : optional
            As in `Table`.
        purses : iterable of int, optional
            Each seat's chips before the ante. By default all have ``rules.purse``.

        Raises
        ------
        ValueError
            If an argument is bad, or the seat or the dealer has no chips.

        Examples
        --------
        >>> from beastbar import arena
        >>> view = arena.View.at_start(players=3, card="wolf").after("swap", draws="lion").after("keep")
        >>> view.card, view.to_move, view.pot
        ('lion', 2, 3)
        """
        chart, rules = as_chart(chart), as_rules(rules)
        chips = as_purses(purses, as_players(players, len(chart.animals)), rules)
        dealt_in = [each for each, purse in enumerate(chips) if purse]
        seat = checks.whole_number("seat", seat, 0, len(chips) - 1)
        dealer = dealt_in[-1] if dealer is None else checks.whole_number("dealer", dealer, 0, len(chips) - 1)
        if not (chips[seat] and chips[dealer]):
            raise ValueError(f"the seat and the dealer need chips, but the purses are {chips}")
        events = [Event("deal", dealer)]
        for each in sorted(dealt_in, key=lambda each: each <= dealer):
            if each == seat:
                events.append(Event("card", seat, animal=chart.animals[chart.index(card)]))
            events.append(Event("ante", each, chips=min(rules.ante, chips[each])))
        now = State(*_table_at(encoding.hand_of(events, chart, rules, chips)).state())
        return view_of(seat, chart, rules, now, tuple(events), 0)

    def after(self, move: Move | str, *, draws: str | None = None) -> View:
        """The view after the next move, whoever makes it. `draws` is the card that this seat swaps for.

        The others' cards are not known, so a view ends with the fight or the last stack, and goes no further.

        Raises
        ------
        IllegalMoveError
            If the seat to move cannot make the move.
        ValueError
            If `draws` is missing, is the card that was swapped, or goes with another move.
        """
        move = as_move(move)
        if is_betting_over(self):
            raise IllegalMoveError(f"'{move}' is illegal here: the betting of this hand is over")
        table = _table_at(hand_so_far(self))
        before = State(*table.state())
        check_legal(view_of(before.mover, self.chart, self.rules, before, (), 0), move)
        if (draws is None) == (move.kind == "swap" and before.mover == self.seat):
            raise ValueError(
                f"draws= names the new card when seat {self.seat} swaps, and goes with no other move"
            )
        table.decide(*encoding.pair_of(move))
        if move.kind == "swap":
            table.feed(table.random_outcome())
        now = State(*table.state())
        events = [Event("move", before.mover, move, chips=max(0, now.pot - before.pot))]
        if draws is not None:
            if (drawn := self.chart.animals[self.chart.index(draws)]) == self.card:
                raise ValueError(f"{quote(draws)} is the card that was swapped, so it cannot be drawn")
            events.append(Event("card", self.seat, animal=drawn))
        if now.phase == Phase.PAID:
            events.append(Event("win", now.winner, chips=before.pot))
        now = now._replace(kinds=now.kinds if now.phase <= Phase.BETTING else 0)
        history = self.history + known_to(self.seat, events)
        return view_of(self.seat, self.chart, self.rules, now, history, self.hands_played)

    def amounts(self, kind: str) -> Sequence[int | None]:
        """Return the legal amounts for a kind of move: ``()`` if illegal, ``(None,)`` if it takes none."""
        if kind not in MOVE_KINDS or not self._kinds >> MOVE_KINDS.index(kind) & 1:
            return ()
        if kind == "raise":
            return range(self.stake + 1, self._highest_raise + 1)
        return self.seats_in if kind == "verdict" else (None,)

    def legal_moves(self) -> tuple[Move, ...]:
        """Return this seat's moves, or none out of turn. Each raise may also be played as a bluff."""
        return tuple([Move(kind, amount) for kind in MOVE_KINDS for amount in self.amounts(kind)])


def check_legal(view: View, move: Move) -> Move:
    if move.amount in view.amounts(outwardly(move).kind):
        return move
    choices = []
    for kind in MOVE_KINDS:
        amounts = view.amounts(kind)
        if kind == "raise" and len(amounts) > 1:
            choices.append(f"raise:{amounts[0]} to raise:{amounts[-1]}")
        else:
            choices += [str(Move(kind, amount)) for amount in amounts]
    otherwise = "the session is over" if view.is_over else f"seat {view.seat} has no move now"
    advice = f"choose from {', '.join(choices)}" if choices else otherwise
    raise IllegalMoveError(f"'{move}' is illegal here: {advice}")


def check_has_move(view: View) -> None:
    if not checks.instance("view", view, View)._kinds:
        raise ValueError(f"seat {view.seat} has no move to choose now")


def is_betting_over(view: View) -> bool:
    return any(event.kind == "win" or event.move == Move("fight") for event in view.history)


def shown_in(view: View) -> dict[int, str]:
    """The seats' animals that are face up, in the order in which they fight, from the caller on."""
    caller = next((event.seat for event in view.history if event.move == Move("fight")), 0)
    shown = {event.seat: event.animal for event in view.history if event.kind == "show" and event.animal}
    return {seat: shown[seat] for seat in sorted(shown, key=lambda seat: (seat - caller) % view.players)}


def hand_so_far(view: View) -> HandSoFar:
    """A view as the core takes it. Raises ValueError unless its seat is in a hand whose cards are dealt."""
    paid = encoding.purses_after(view.history, [0] * view.players)
    purses = tuple(now - change for now, change in zip(view.purses, paid, strict=True))
    awaits_card = view.card and view.history[-1].seat == view.seat and view.history[-1].move == Move("swap")
    if (
        view.is_over
        or awaits_card
        or not view.card
        or sum(event.kind == "ante" for event in view.history) < sum(map(bool, purses))
    ):
        raise ValueError(f"seat {view.seat} is in no hand whose cards are all dealt")
    return encoding.hand_of(view.history, view.chart, view.rules, purses)


def view_of(
    seat: int, chart: Chart, rules: Rules, now: State, history: tuple[Event, ...], hands_played: int
) -> View:
    """`history` is this hand's, as the seat knows it."""
    cards = [event.animal for event in history if event.kind == "card"]
    view = View.__new__(View)
    vars(view).update(
        seat=seat,
        players=len(now.purses),
        chart=chart,
        rules=rules,
        to_move=now.mover,
        dealer=None if now.dealer < 0 else now.dealer,
        purses=now.purses,
        pot=now.pot,
        stake=now.stake,
        round=now.round,
        hands_played=hands_played,
        is_over=bool(now.winners),
        seats_in=encoding.seats(now.seats_in),
        card=cards[-1] if cards else None,
        discard=cards[0] if len(cards) > 1 else None,
        history=history,
        _kinds=now.kinds if seat == now.mover else 0,
        _highest_raise=now.highest_raise,
    )
    return view


def _table_at(hand: HandSoFar) -> core.Table:
    """The core's table after a hand so far. Any cards will do, since no view gets them from there."""
    table = core.Table(hand.limits, hand.purses, hand.dealer, 0, 0)
    for move in (None, *hand.moves):
        if move:
            table.decide(*move)
        while State(*table.state()).phase in (Phase.DEAL, Phase.REDRAW):
            table.feed(table.random_outcome())
    return table
