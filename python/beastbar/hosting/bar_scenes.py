"""A position of Beasty Bar as plain data, for any screen to draw."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from beastbar.bar.game.knowledge import possible_moves, start_of, turns_of
from beastbar.bar.game.state import View
from beastbar.bar.game.turns import resolve
from beastbar.bar.notation import narration
from beastbar.model.bar.animals import Animal
from beastbar.model.bar.cards import Card, Kind, Species
from beastbar.model.bar.events import Turn
from beastbar.model.bar.moves import Move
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
    acts_as: str
    queue: tuple[Face, ...]
    admitted: tuple[Face, ...]
    drained: tuple[Face, ...]
    scores: tuple[int, ...]


@dataclass(frozen=True)
class Option:
    """A move, with its choice and its effect in words, and the cards that it would admit and drain.

    A choice is about the place `target` of the queue, from 0. `short` and `shows` fit on a small button.
    """

    move: str
    choice: str
    short: str
    shows: Face | None
    target: int | None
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
    winners: tuple[int, ...]
    points: Mapping[str, int]  # It is empty where guests are only counted.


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
            str(event.acts_as or ""),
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


def last_steps(view: View, names: Sequence[str]) -> list[Step]:
    """The steps of the view's last move, if it knows of one."""
    steps = all_steps(view, names)
    return steps[max((at for at, step in enumerate(steps) if step.kind == "play"), default=0) :]


def _about(move: Move, queue: Sequence[Card]) -> tuple[str, Face | None, int | None]:
    """A choice's `short`, `shows` and `target`."""
    faces, kinds = faces_of(queue), [card.species for card in queue]
    copied = kinds.index(move.acts_as) if move.acts_as != move.species else None
    model = None if copied is None else faces[copied]
    if move.choice is None:
        return "copy", model, copied
    if move.acts_as == Species.PARROT:
        return "shoo", faces[move.choice - 1], copied if model else move.choice - 1
    if move.acts_as == Species.KANGAROO:
        return f"jump {move.choice}", model, copied if model else len(queue) - move.choice
    return f"choice {move.choice}", model, copied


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
                    *_about(turn.move, view.queue),
                    narration.effect(turn, names),
                    *map(faces_of, (turn.queue, turn.admitted, turn.drained)),
                )
                for turn in turns
                if turn.move.species == species
            ),
        )
        for species in cards
    )


def rules_in_words(rules: Rules) -> str:
    if rules in (Rules(), Rules(scoring="points", set_aside=4)):
        return "the advanced rules" if rules.set_aside else "the basic rules"
    return str(rules).replace("=", " ")


def scene_of(view: View, names: Sequence[str], roles: Sequence[str], shows_hand: bool = True) -> Scene:
    played = [card.owner for card in view.queue + view.bar + view.drain]
    return Scene(
        rules_in_words(view.rules),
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
        view.sample(0).winners if view.is_over else (),
        {
            str(kind): points_of(view.rules, kind)
            for kind in view.rules.species
            if view.rules.scoring != "count"
        },
    )


def entries_of(rules: Rules) -> tuple[Entry, ...]:
    """The animals in play, strongest first."""
    return tuple(
        Entry(face_of(species, 0), points_of(rules, species), narration.action_of(species))
        for species in reversed(rules.species)
    )
