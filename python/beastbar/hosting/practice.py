"""The rules of thumb and the endings to practise, as plain data for any screen to draw."""

from collections.abc import Sequence
from dataclasses import dataclass

from beastbar.bar.coach import puzzles
from beastbar.bar.coach.thumb.shipped import Rule, rules_for
from beastbar.bar.game.knowledge import pile_of
from beastbar.bar.game.state import View
from beastbar.bar.notation.narration import effect, ending, move_in_words
from beastbar.hosting.bar_scenes import Face, Scene, Step, all_steps, face_of, faces_of, scene_of
from beastbar.model.bar.vocabulary import COLOURS


@dataclass(frozen=True)
class Tip:
    """A rule of thumb with an example, in which seat 0 plays the card `played`."""

    sentence: str
    worth: float
    queue: tuple[Face, ...]
    hand: tuple[Face, ...]
    played: Face
    words: str


@dataclass(frozen=True)
class Practice:
    """An ending after some moves, with the other seat's `unplayed` cards and any that this one will draw.

    `missed` names the moves that would have won, once one has gone wrong.
    """

    scene: Scene
    seat: int
    steps: tuple[Step, ...]
    unplayed: tuple[Face, ...]
    last_draws: tuple[Face, ...]
    missed: tuple[str, ...]
    ending: str
    levels: int


def example_in_words(rule: Rule) -> str:
    view = View.from_code(rule.example)
    turn, names = view.preview(rule.move), COLOURS[: view.players]
    played, other = (
        move_in_words(each, view.queue, names) for each in (turn.move, view.preview(rule.rival).move)
    )
    return f"Play the {played} rather than the {other}: {effect(turn, names)}."


def _tip_of(rule: Rule) -> Tip:
    view = View.from_code(rule.example)
    hand = tuple(face_of(each, 0) for each in view.hand)
    played = face_of(view.preview(rule.move).move.species, 0)
    return Tip(rule.sentence, rule.worth, faces_of(view.queue), hand, played, example_in_words(rule))


def tips_for(players: int) -> list[Tip]:
    return list(map(_tip_of, rules_for(players)))


def practice(level: int, seed: int, moves: Sequence[str]) -> Practice:
    game = puzzles.puzzle(level, seed)
    seat = game.to_move
    names = ["red", "blue"] if seat == 0 else ["blue", "red"]
    missed = puzzles.attempt(game, moves)
    view = game.view(seat)
    return Practice(
        scene_of(view, names, ["", ""]),
        seat,
        tuple(all_steps(view, names)),
        tuple(face_of(species, 1 - seat) for species in view.unplayed(1 - seat)),
        tuple(face_of(species, seat) for species in pile_of(view)),
        tuple(move_in_words(move, missed.queue, names) for move in missed.moves) if missed else (),
        ending(game, ["you" if name == "red" else name for name in names]) if game.is_over else "",
        len(puzzles.DIFFICULTIES),
    )
