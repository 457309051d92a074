"""One turn: which moves are legal, and what follows from one."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from beastbar.model.bar.cards import Card, CardLike, Kind, Species, as_seat
from beastbar.model.bar.events import Event, Step, Turn
from beastbar.model.bar.moves import Move, MoveLike, illegal
from beastbar.model.bar.rules import Rules, as_queue, as_rules, check_in_play, own_animals_of
from beastbar.reference.bar.animals import Animal, Line, acted


def is_legal(rules: Rules, queue: Sequence[Card], move: Move) -> bool:
    """Actions are compulsory: a move without one is legal only where none is possible."""
    if move.species == Species.CHAMELEON:
        models = {card.species for card in queue} - {Species.CHAMELEON}
        if move.acts_as not in (models or {Species.CHAMELEON}):
            return False
    if not isinstance(move.acts_as, Species):
        choices = own_animals_of(rules).behaviour(move.acts_as).choices_on([card.species for card in queue])
        return (move.choice or 0) in choices
    if move.acts_as in (Species.PARROT, Species.KANGAROO):
        return move.choice <= len(queue) if move.choice else not queue
    return True


def legal_moves(rules: Rules, queue: Sequence[Card], hand: Sequence[Kind]) -> tuple[Move, ...]:
    """The legal moves, in index order."""
    held = (move for move in own_animals_of(rules).playable if move.species in hand)
    return tuple(sorted(move for move in held if is_legal(rules, queue, move)))


def cards(line: Line) -> tuple[Card, ...]:
    """The cards of the animals in a line."""
    return tuple(animal.card for animal in line)


def resolve(queue: Iterable[CardLike], seat: int, move: MoveLike, *, rules: Rules | None = None) -> Turn:
    """Play one turn of Beasty Bar on any queue, by the rules in plain Python.

    Parameters
    ----------
    queue : iterable of Card or of (species, owner)
        Up to four cards, from the entrance to the back.
    seat : int
        The owner of the card that is played.
    move : Move or str
        Such as ``"lion"`` or ``"parrot:2"``.
    rules : Rules, optional
        By default ``Rules()``.

    Returns
    -------
    Turn
        What happened, step by step, and the queue that is left.

    Raises
    ------
    ValueError
        If the queue, the seat or the move is malformed.
    IllegalMoveError
        If the move is not legal on this queue.

    Examples
    --------
    >>> from beastbar import reference
    >>> turn = reference.resolve([("zebra", 1), ("monkey", 1)], 0, "lion")
    >>> [str(card.species) for card in turn.queue]
    ['lion', 'zebra']
    """
    rules = as_rules(rules)
    waiting, seat, move = as_queue(queue, rules), as_seat(seat), own_animals_of(rules).move(move)
    check_in_play(rules, [move.species])
    if not is_legal(rules, waiting, move):
        raise illegal(move, legal_moves(rules, waiting, [move.species]))

    def act(step: Step, animal: Animal, before: Line) -> Line:
        after = acted(before, animal, own_animals_of(rules), is_new=step == "action")
        if after != before:
            gone = [other for other in before if other not in after]
            if animal.species == Species.CROCODILE:
                gone.reverse()  # it eats the nearest first
            events.append(Event(step, animal.card, animal.species, cards(after), drained=cards(gone)))
        return after

    # 1. Play.
    new = Animal(Card(move.species, seat), move.acts_as, move.choice or 0)
    line = [*(Animal(card, card.species) for card in waiting), new]
    events = [Event("play", new.card, move.species, cards(line))]

    # 2. Act. Afterwards a chameleon is itself again.
    line = act("action", new, line)
    new.species = move.species

    # 3. Recurring actions, in one pass from the entrance. Only a hippo or a crocodile acts when new.
    for animal in list(line):
        species = animal.species
        recurs = species is Species.GIRAFFE if isinstance(species, Species) else species.recurs
        if animal in line and (
            (recurs and animal is not new) or species in (Species.HIPPO, Species.CROCODILE)
        ):
            line = act("recurring", animal, line)

    # 4. The door.
    if len(line) == rules.queue_size:
        enter, stay, last = line[: rules.admit], line[rules.admit : -1], line[-1:]
        events.append(Event("door", None, None, cards(stay), cards(enter), cards(last)))
    return Turn(seat, move, tuple(events))
