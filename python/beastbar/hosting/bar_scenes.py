"""A position of Beasty Bar as plain data, for any screen to draw."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from beastbar.bar.game.knowledge import possible_moves, start_of, turns_of
from beastbar.bar.game.state import View
from beastbar.bar.game.turns import resolve
from beastbar.bar.notation import narration
from beastbar.model.bar.animals import Animal
from beastbar.model.bar.cards import Card, Kind
from beastbar.model.bar.events import Turn
from beastbar.model.bar.rules import Rules, deck_size, points_of, scores_of


@dataclass(frozen=True)
class Face:
    """A card."""

    animal: str
    strength: int
    recurs: bool
    owner: int
    is_own: bool  # a user's animal, which has no drawing


@dataclass(frozen=True)
class Step:
    """An event of a turn. The queue and the scores are as they stand afterwards."""

    kind: str
    text: str
    actor: Face | None
    queue: tuple[Face, ...]
    admitted: tuple[Face, ...]
    drained: tuple[Face, ...]
    scores: tuple[int, ...]


@dataclass(frozen=True)
class Option:
    """A move, with its choice and its effect in words, and the cards that it would admit and drain."""

    move: str
    choice: str
    effect: str
    queue: tuple[Face, ...]
    admitted: tuple[Face, ...]
    drained: tuple[Face, ...]


@dataclass(frozen=True)
class Held:
    """A card that could be played. It has options only on its owner's turn."""

    face: Face
    action: str
    options: tuple[Option, ...]


@dataclass(frozen=True)
class Seat:
    name: str
    role: str
    score: int
    cards_left: int


@dataclass(frozen=True)
class Scene:
    """`to_move` is None once the game is over, and `ending` then says how it ended."""

    rules: str
    queue_size: int
    admit: int
    seats: tuple[Seat, ...]
    to_move: int | None
    queue: tuple[Face, ...]
    bar: tuple[Face, ...]
    drain: tuple[Face, ...]
    hand: tuple[Held, ...]
    ending: str


@dataclass(frozen=True)
class Entry:
    """An animal, as the help lists it."""

    face: Face
    points: int
    action: str


def face_of(species: Kind, owner: int) -> Face:
    return Face(str(species), species.strength, narration.recurs(species), owner, isinstance(species, Animal))


def faces_of(cards: Iterable[Card]) -> tuple[Face, ...]:
    return tuple(face_of(card.species, card.owner) for card in cards)


def steps_of(turn: Turn, names: Sequence[str], rules: Rules, bar: Sequence[Card]) -> list[Step]:
    """`bar` is as it was before the turn."""
    return [
        Step(
            event.step,
            event.describe(names),
            face_of(event.card.species, event.card.owner) if event.card else None,
            faces_of(event.queue),
            faces_of(event.admitted),
            faces_of(event.drained),
            scores_of(rules, [*bar, *event.admitted], len(names)),
        )
        for event in turn.events
    ]


def all_steps(view: View, names: Sequence[str]) -> list[Step]:
    """The steps of a view's whole history."""
    bar, steps = start_of(view).bar, []
    for turn in turns_of(view):
        steps += steps_of(turn, names, view.rules, bar)
        bar += turn.admitted
    return steps


def cards_of(view: View, cards: Iterable[Kind], owner: int, names: Sequence[str]) -> tuple[Held, ...]:
    """Some cards of a seat, with what each would do if it is that seat's turn."""
    moves = possible_moves(view) if owner == view.to_move else ()
    turns = [resolve(view.queue, owner, move, rules=view.rules) for move in moves]
    return tuple(
        Held(
            face_of(species, owner),
            narration.action_of(species),
            tuple(
                Option(
                    str(turn.move),
                    narration.choice_in_words(turn.move, view.queue, names),
                    narration.effect(turn, names),
                    *map(faces_of, (turn.queue, turn.admitted, turn.drained)),
                )
                for turn in turns
                if turn.move.species == species
            ),
        )
        for species in cards
    )


def scene_of(view: View, names: Sequence[str], roles: Sequence[str], shows_hand: bool = True) -> Scene:
    played = [card.owner for card in view.queue + view.bar + view.drain]
    return Scene(
        str(view.rules),
        view.rules.queue_size,
        view.rules.admit,
        tuple(
            Seat(names[seat], roles[seat], score, deck_size(view.rules) - played.count(seat))
            for seat, score in enumerate(view.scores)
        ),
        None if view.is_over else view.to_move,
        faces_of(view.queue),
        faces_of(view.bar),
        faces_of(view.drain),
        cards_of(view, view.hand if shows_hand else (), view.seat, names),
        narration.ending(view, names) if view.is_over else "",
    )


def entries_of(rules: Rules) -> tuple[Entry, ...]:
    """The animals in play, strongest first."""
    return tuple(
        Entry(face_of(species, 0), points_of(rules, species), narration.action_of(species))
        for species in reversed(rules.species)
    )
