"""What the names of Beasty Bar's formulas mean. Compare the tables in docs/strategies.md and analysis.md."""

import functools
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from beastbar.model.bar.cards import Card, Kind
from beastbar.model.bar.events import Turn
from beastbar.model.bar.moves import Move
from beastbar.model.bar.rules import deck_size, kinds_of, points_of, tie_break_of
from beastbar.reference.bar.game import Game
from beastbar.reference.formulas import Moment, lines


class Zone:
    """Some cards. What `in` looks through is their strengths."""

    def __init__(self, cards: Iterable[Card]) -> None:
        self.cards = tuple(cards)

    def __iter__(self) -> Iterator[int]:
        return (card.species.strength for card in self.cards)


def position_names(game: Game, seat: int, held: Iterable[Kind]) -> dict[str, Any]:
    """A position from one seat's side. Its hand is those of `held` that have not been played."""
    played = {*game.queue, *game.bar, *game.drain}
    aside = {Card(species, seat) for species in game.decks[seat][deck_size(game.rules) :]}
    cards = {Card(species, owner) for species in game.rules.species for owner in range(game.players)}
    unplayed = cards - played - aside  # what another seat has set aside looks like any unplayed card
    hand = {Card(species, seat) for species in held} - played
    places: dict[float, Card] = dict(enumerate(game.queue, start=1))
    scores = game.scores

    def at(place: float) -> int:
        return places[place].species.strength if place in places else 0

    def side(place: float) -> int:
        if place not in places:
            return 0
        return 1 if places[place].owner == seat else -1

    def points(strength: float) -> int:
        return sum(points_of(game.rules, kind) for kind in kinds_of(game.rules) if kind == strength)

    def tie_break(owner: int) -> int:
        guests = [card.species for card in game.bar if card.owner == owner]
        return sum(map(tie_break_of, guests)) if game.rules.scoring == "count" else 0

    _, rivals_tie_break = max(
        (score, tie_break(other)) for other, score in enumerate(scores) if other != seat
    )
    return {
        **{str(species): species.strength for species in kinds_of(game.rules)},
        "players": game.players,
        "cards_left": game.players * deck_size(game.rules) - len(played),
        "score": scores[seat],
        "lead": scores[seat] - max(score for other, score in enumerate(scores) if other != seat),
        "tie_break": tie_break(seat) - rivals_tie_break,
        "at": at,
        "side": side,
        "place_of": lambda species: min((place for place in places if at(place) == species), default=0),
        "count": lambda species: sum(card.species == species for card in game.queue),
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
        "strongest": lambda zone: max(zone, default=0),
        "weakest": lambda zone: min(zone, default=0),
    }


def move_names(game: Game, turn: Turn) -> dict[str, Any]:
    """The names that are the same at every moment. `game` is as it was before the turn."""
    card = Card(turn.move.species, turn.seat)
    last = game.history[-1] if game.history else None
    return {
        "last_card": int(last.species) if last else 0,
        "last_acts_as": int(last.acts_as) if last else 0,
        "last_choice": (last.choice or 0) if last else 0,
        "turn": len(game.history) + 1,
        "own_turn": len(game.history) // game.players + 1,
        "card": int(turn.move.species),
        "acts_as": int(turn.move.acts_as),
        "choice": turn.move.choice or 0,
        "door": any(event.step == "door" for event in turn.events),
        "admitted": Zone(turn.admitted),
        "drained": Zone(turn.drained),
        "place": turn.queue.index(card) + 1 if card in turn.queue else 0,
    }


def values(
    text: str, game: Game, move: Move, finished: Game | None = None, **given: Mapping[Move, float]
) -> tuple[float, ...]:
    """Each line's value for a move of the seat to move. A question also knows how the game `finished`.

    `given` has, for each legal move, those of `learned`, `random` and `noise` that the text uses: the rules
    do not settle them.
    """
    seat = game.to_move
    hand = game.hand(seat)  # `after` comes before the draw, so it starts from this hand too

    @functools.cache
    def moments(move: Move) -> dict[str, Moment]:
        later = game.copy()
        fixed = move_names(game, later.play(move)) | {name: by_move[move] for name, by_move in given.items()}
        positions = {"before": position_names(game, seat, hand), "after": position_names(later, seat, hand)}
        if finished:
            fixed["seat"] = seat
            fixed["won"] = 1 / len(finished.winners) if seat in finished.winners else 0
            fixed["reaches_bar"] = Card(move.species, seat) in finished.bar
            positions["final"] = position_names(finished, seat, finished.hand(seat))
        # All moments share these, so an `after` means the same time wherever it stands.
        found: dict[str, Moment] = {}
        for time, names in positions.items():
            found[time] = Moment(names | fixed, found, functools.partial(rivals, time))
        return found

    def rivals(time: str) -> list[Moment]:
        return [moments(each)[time] for each in game.legal_moves()]

    return tuple(line.value(moments(move)["before"]) for line in lines(text))
