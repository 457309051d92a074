"""One turn on the compiled rules."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from beastbar.bar.game import encoding
from beastbar.bar.pictures.drawings import turn_svg
from beastbar.model.bar.cards import MAX_PLAYERS, Card, CardLike, as_seat
from beastbar.model.bar.events import Event, Step, Turn
from beastbar.model.bar.moves import Move, MoveLike, illegal
from beastbar.model.bar.rules import Rules, as_queue, as_rules, check_in_play, own_animals_of
from beastcore.bar.rules import compiled as core

_STEPS: tuple[Step, ...] = ("play", "action", "recurring", "door")


class LazyTurn(Turn):
    """Works out its events when they are first asked for, since most loops never ask."""

    __slots__ = ("_before", "_rules")

    def __init__(self, rules: Rules, before: int, seat: int, move: Move) -> None:
        self._rules, self._before = rules, before
        self._seat, self._move, self._events = seat, move, ()

    @property
    def events(self) -> tuple[Event, ...]:
        if not self._events:
            self._events = tuple(self._trace())
        return self._events

    def __reduce__(self) -> tuple[Any, ...]:
        return LazyTurn, (self._rules, self._before, self.seat, self.move)

    def _repr_svg_(self) -> str:
        return turn_svg(self, self._rules.queue_size)

    def _trace(self) -> Iterable[Event]:
        rules = self._rules
        cards = (*encoding.decoder(rules).line(self._before), Card(self.move.species, self.seat))
        own = encoding.setup(rules, MAX_PLAYERS).deck
        steps = core.trace(own, rules.queue_size, rules.admit, self._before, self.move.index)
        for kind, actor, *groups in steps:
            step, card = _STEPS[kind], cards[actor]
            queue, admitted, drained = (tuple(cards[animal] for animal in group) for group in groups)
            if step == "door":
                yield Event(step, None, None, queue, admitted, drained)
            else:
                acts_as = self.move.acts_as if step == "action" else card.species
                yield Event(step, card, acts_as, queue, admitted, drained)


def resolve(queue: Iterable[CardLike], seat: int, move: MoveLike, *, rules: Rules | None = None) -> Turn:
    """Play one turn on any queue, without a game around it.

    Parameters
    ----------
    queue : list of cards
        Up to four, entrance first. Each is a Card or a ``(species, owner)`` pair.
    seat : int
        The owner of the card that is played.
    move : Move, Species or str
        Text is read by `Move.parse`.
    rules : Rules, optional
        By default ``Rules()``.

    Returns
    -------
    Turn
        All that follows from the move.

    Raises
    ------
    IllegalMoveError
        If the queue does not allow the move.

    Examples
    --------
    >>> import beastbar as bb
    >>> bb.resolve([("zebra", 1), ("seal", 1)], 0, "crocodile").queue
    (Card('zebra', 1), Card('crocodile', 0))
    """
    rules = as_rules(rules)
    packed = encoding.pack_queue(as_queue(queue, rules))
    seat = as_seat(seat)
    move = own_animals_of(rules).move(move)
    check_in_play(rules, [move.species])
    legal = core.legal(encoding.setup(rules, MAX_PLAYERS).deck, packed, 1 << move.species.strength)
    if move.index not in legal:
        raise illegal(move, encoding.decoder(rules).legal(legal))
    return LazyTurn(rules, packed, seat, move)
