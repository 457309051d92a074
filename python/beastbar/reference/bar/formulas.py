"""What the names of Beasty Bar's formulas mean. Compare the tables in docs/strategies.md and analysis.md."""

from collections.abc import Iterable, Iterator
from typing import Any

from beastbar.model.bar.cards import Card, Species
from beastbar.model.bar.events import Turn
from beastbar.model.bar.moves import Move
from beastbar.model.bar.rules import deck_size, points_of
from beastbar.reference.bar.game import Game
from beastbar.reference.formulas import Moment, lines


class Zone:
    """Some cards. What `in` looks through is their species."""

    def __init__(self, cards: Iterable[Card]) -> None:
        self.cards = tuple(cards)

    def __iter__(self) -> Iterator[Species]:
        return (card.species for card in self.cards)


def position_names(game: Game, seat: int, held: Iterable[Species]) -> dict[str, Any]:
    """A position from one seat's side. Its hand is those of `held` that have not been played."""
    played = {*game.queue, *game.bar, *game.drain}
    aside = {Card(species, seat) for species in game.decks[seat][deck_size(game.rules) :]}
    cards = {Card(species, owner) for species in game.rules.species for owner in range(game.players)}
    unplayed = cards - played - aside  # what another seat has set aside looks like any unplayed card
    hand = {Card(species, seat) for species in held} - played
    places: dict[float, Card] = dict(enumerate(game.queue, start=1))
    scores = game.scores

    def at(place: float) -> int:
        return places[place].species if place in places else 0

    def side(place: float) -> int:
        if place not in places:
            return 0
        return 1 if places[place].owner == seat else -1

    def points(strength: float) -> int:
        return points_of(game.rules, Species(int(strength))) if strength in list(Species) else 0

    return {
        **{str(species): species for species in Species},
        "players": game.players,
        "cards_left": game.players * deck_size(game.rules) - len(played),
        "score": scores[seat],
        "lead": scores[seat] - max(score for other, score in enumerate(scores) if other != seat),
        "at": at,
        "side": side,
        "points": points,
        "hand": Zone(hand),
        "pile": Zone(card for card in unplayed - hand if card.owner == seat),
        "unplayed": Zone(unplayed),
        "queue": Zone(game.queue),
        "bar": Zone(game.bar),
        "drain": Zone(game.drain),
        "mine": lambda zone: Zone(card for card in zone.cards if card.owner == seat),
        "theirs": lambda zone: Zone(card for card in zone.cards if card.owner != seat),
        "len": lambda zone: len(zone.cards),
        "total": lambda zone: sum(map(points, zone)),
    }


def move_names(game: Game, turn: Turn) -> dict[str, Any]:
    """The names that are the same at every moment. `game` is as it was before the turn."""
    card = Card(turn.move.species, turn.seat)
    return {
        "turn": len(game.history) + 1,
        "own_turn": len(game.history) // game.players + 1,
        "card": turn.move.species,
        "acts_as": turn.move.acts_as,
        "choice": turn.move.choice or 0,
        "door": any(event.step == "door" for event in turn.events),
        "admitted": Zone(turn.admitted),
        "drained": Zone(turn.drained),
        "place": turn.queue.index(card) + 1 if card in turn.queue else 0,
    }


def values(
    text: str, game: Game, move: Move, finished: Game | None = None, **given: float
) -> tuple[float, ...]:
    """Each line's value for a move of the seat to move. A question also knows how the game `finished`.

    `given` has those of `learned`, `random` and `noise` that the text uses: the rules do not settle them.
    """
    seat, later = game.to_move, game.copy()
    hand = game.hand(seat)  # `after` comes before the draw, so it starts from this hand too
    fixed = move_names(game, later.play(move)) | given

    # All moments share these, so an `after` means the same time wherever it stands.
    others: dict[str, Moment] = {}
    if finished:
        fixed["seat"] = seat
        fixed["won"] = 1 / len(finished.winners) if seat in finished.winners else 0
        fixed["reaches_bar"] = Card(move.species, seat) in finished.bar
        others["final"] = Moment(position_names(finished, seat, finished.hand(seat)) | fixed, others)
    others["after"] = Moment(position_names(later, seat, hand) | fixed, others)
    before = Moment(position_names(game, seat, hand) | fixed, others)
    return tuple(line.value(before) for line in lines(text))
