"""A table of Beast Arena as plain data, for any screen to draw."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from beastbar.arena.analysis.odds import fight_odds
from beastbar.arena.game.views import View, shown_in
from beastbar.model.arena.fights.chart import Chart
from beastbar.model.arena.fights.sample import WATER_ANIMALS
from beastbar.model.arena.moves import Event
from beastbar.model.arena.rules import DIE

_PAST = {
    "keep": "kept",
    "swap": "swapped",
    "stack": "stacked",
    "stick": "stuck for {}",
    "raise": "raised to {}",
    "fight": "called for {}",
}


@dataclass(frozen=True)
class Place:
    """`state` is "stacked", "beaten", "out" or nothing. `shows` is its animal, once a fight is called."""

    name: str
    purse: int
    state: str = ""
    is_dealer: bool = False
    shows: str = ""
    last_move: str = ""


@dataclass(frozen=True)
class Fighter:
    """`chance` is that of winning the whole fight by the die."""

    seat: int
    animal: str
    figures: Mapping[str, float]
    chance: float


@dataclass(frozen=True)
class Bout:
    """The seat on the `left` rolls, and wins with `needs` or less."""

    left: int
    rival: int
    needs: int
    roll: int
    loser: int


@dataclass(frozen=True)
class Board:
    """The table as far as its events have been told. The table itself has already dealt the next hand."""

    places: tuple[Place, ...]
    hand: int = 0
    pot: int = 0
    stake: int = 0
    fighters: tuple[Fighter, ...] = ()  # There are none until all have shown their cards.
    scene: str = ""
    bouts: tuple[Bout, ...] = ()
    winner: int | None = None


@dataclass(frozen=True)
class Step:
    """An event, the scene of a fight, or a seat that goes "out". The board is as it stands afterwards."""

    kind: str
    seat: int
    text: str
    board: Board


@dataclass(frozen=True)
class Card:
    """`favoured` counts the other animals against which it wins most fights."""

    animal: str
    figures: Mapping[str, float]
    discard: str | None
    favoured: int
    others: int


@dataclass(frozen=True)
class Option:
    move: str
    label: str
    price: int | None = None


@dataclass(frozen=True)
class Scene:
    """What a seat holds and may do. `raises` are some usual amounts, from the lowest to the highest."""

    card: Card | None
    question: str = ""
    options: tuple[Option, ...] = ()
    raises: tuple[int, ...] = ()


def board_after(board: Board, event: Event, ante: int) -> Board:
    paid, places = -(event.chips or 0) if event.kind == "win" else event.chips or 0, list(board.places)
    kind = event.move.kind if event.move else event.kind
    if kind == "deal":
        places = [
            Place(place.name, place.purse, "" if place.purse else "out", seat == event.seat)
            for seat, place in enumerate(places)
        ]
        board = replace(board, hand=board.hand + 1, stake=ante, fighters=(), scene="", bouts=(), winner=None)
    own = places[event.seat]
    state = "stacked" if kind == "stack" else own.state
    places[event.seat] = replace(own, purse=own.purse - paid, state=state, shows=event.animal or own.shows)
    if event.move and kind in _PAST:
        places[event.seat] = replace(places[event.seat], last_move=_PAST[kind].format(paid))
    if event.rival is not None and event.needs is not None and event.roll is not None:
        loser = event.rival if event.roll <= event.needs else event.seat
        places[loser] = replace(places[loser], state="beaten")
        board = replace(
            board, bouts=(*board.bouts, Bout(event.seat, event.rival, event.needs, event.roll, loser))
        )
    if kind == "win":
        for loser in {fighter.seat for fighter in board.fighters} - {event.seat}:
            places[loser] = replace(places[loser], state="beaten")
        places = [place if place.purse else replace(place, state="out") for place in places]
        board = replace(board, winner=event.seat)
    return replace(
        board, places=tuple(places), pot=board.pot + paid, stake=paid if kind == "raise" else board.stake
    )


def told(event: Event, names: Sequence[str]) -> str:
    """An event in words. One of the names may be "you"."""
    words = event.describe(names)
    return re.sub(r"(^you \w+|and roll)s\b", r"\1", words) if names[event.seat] == "you" else words


def in_words(figures: Mapping[str, float]) -> list[str]:
    return [f"{name} {value:g}{' kg' if name == 'weight' else ''}" for name, value in figures.items()]


def _arena_for(chart: Chart, animals: Sequence[str]) -> str:
    """Only the sample deck says which animals live in water."""
    water = "just enough water for the largest water animal"
    if chart == Chart.sample():
        water = next(
            (f"just enough water for the {each}" for each in WATER_ANIMALS if each in animals), "no water"
        )
    return f"They meet face to face in a round arena, with {water}."


def with_fight(board: Board, chart: Chart, caller: int) -> Board:
    """The caller fights first, and then the others in their turn."""
    in_turn = [*range(caller, len(board.places)), *range(caller)]
    seats = [seat for seat in in_turn if board.places[seat].shows]
    animals = [board.places[seat].shows for seat in seats]
    odds = zip(seats, animals, fight_odds(chart, animals), strict=True)
    fighters = (
        Fighter(seat, animal, chart.statistics(animal), float(chance)) for seat, animal, chance in odds
    )
    return replace(board, fighters=tuple(fighters), scene=_arena_for(chart, animals))


def card_of(chart: Chart, animal: str, discard: str | None = None) -> Card:
    others = [other for other in chart.animals if other != animal]
    favoured = sum(2 * chart.needs(animal, other) > DIE for other in others)
    return Card(animal, chart.statistics(animal), discard, favoured, len(others))


def scene_of(view: View, name: str) -> Scene:
    card = card_of(view.chart, view.card, view.discard) if view.card else None
    address = "" if name == "you" else f"{name}, "
    if view.amounts("swap"):
        options = Option("keep", "keep"), Option("swap", "swap")
        return Scene(card, f"{address}keep this card or swap it?", options)
    if view.amounts("verdict"):
        verdicts = [Option(f"verdict:{seat}", animal) for seat, animal in shown_in(view).items()]
        question = f"{address}who wins? If you do not all agree, the die decides."
        return Scene(card, question, (*verdicts, Option("roll", "roll the die")))
    prices = {"stack": 0, "stick": view.stake, "fight": min(2 * view.stake, view.purses[view.seat])}
    bets = tuple(
        Option(kind, kind if kind == "stack" else f"{kind} for {price}", price)
        for kind, price in prices.items()
        if view.amounts(kind)
    )
    legal = view.amounts("raise")
    usual = {*legal[:1], *legal[-1:], *(view.stake * times for times in (2, 3, 5, 10))}
    raises = tuple(sorted(amount for amount in usual if amount and amount in legal))
    return Scene(card, f"{address}your bet." if bets else "", bets, raises)
