"""What the coach says, as plain data for any screen to draw."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from beastbar.bar.coach import lines, rankings, reviews
from beastbar.bar.coach.hands import Likely as LikelyCards
from beastbar.bar.coach.hands import likely_cards
from beastbar.bar.coach.rankings import Advice
from beastbar.bar.coach.reviews import Review, ReviewedMove
from beastbar.bar.game.knowledge import pile_of
from beastbar.bar.game.state import View
from beastbar.bar.notation.narration import choice_in_words, move_in_words
from beastbar.bar.notation.recordings import Recording
from beastbar.bar.simulation.simulate import simulate
from beastbar.hosting.bar_scenes import Face, Held, Scene, Step, cards_of, face_of, scene_of, steps_of

_GAMES = 4000


@dataclass(frozen=True)
class Position:
    """One seat's view. `playable` is its hand, or all that another seat to move has not played.

    `draws` has the cards of which it must name one after its own move.
    """

    code: str
    seat: int
    scene: Scene
    playable: tuple[Held, ...]
    draws: tuple[Face, ...]


@dataclass(frozen=True)
class Played:
    """A move in a list of moves. `code` is that of the position after it."""

    face: Face
    move: str
    text: str
    code: str


@dataclass(frozen=True)
class LineStep:
    words: str
    steps: tuple[Step, ...]


@dataclass(frozen=True)
class Rated:
    """A move. Its line begins with the move itself."""

    move: str
    face: Face
    choice: str
    verdict: str
    win: float
    draw: float
    share: float
    line: tuple[LineStep, ...]


@dataclass(frozen=True)
class Likely:
    face: Face
    chance: float


@dataclass(frozen=True)
class AdviceScene:
    """Advice, with moves only on the seat's own turn. `likely` has a row for each other seat with cards."""

    share: float
    moves: tuple[Rated, ...]
    likely: tuple[tuple[Likely, ...], ...]
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Judged:
    """A move and what it lost. Only a mistake has its counsel."""

    number: int
    seat: int
    move: str
    words: str
    lost: float
    counsel: AdviceScene | None


@dataclass(frozen=True)
class Account:
    """One seat's game. `curve` has its share by the number of each of its moves."""

    seat: int
    lost: float
    luck: float
    curve: tuple[tuple[int, float], ...]


@dataclass(frozen=True)
class GameReport:
    """`first` is the code of the position before the moves. `own_seat` is that of whoever asks."""

    kind: Literal["bar"]
    scene: Scene
    own_seat: int | None
    first: str
    moves: tuple[Played, ...]
    accounts: tuple[Account, ...]
    mistakes: tuple[Judged, ...]


def position_of(view: View, names: Sequence[str]) -> Position:
    is_own, pile = view.to_move == view.seat, pile_of(view)
    cards = () if view.is_over else view.hand if is_own else view.unplayed(view.to_move)
    return Position(
        view.code,
        view.seat,
        scene_of(view, names, ["you" if seat == view.seat else "" for seat in range(view.players)]),
        cards_of(view, cards, view.to_move, names),
        tuple(face_of(species, view.seat) for species in pile) if is_own and len(pile) > 1 else (),
    )


def played(before: View, after: View, names: Sequence[str]) -> Played:
    """The move between two views. Its words tell of a card drawn only if both views are the mover's."""
    move = after.history[-1]
    words = [f"{names[before.to_move]} {move_in_words(move, before.queue, names)}"]
    if before.seat == after.seat:
        words += [f"drew the {species}" for species in set(after.hand) - set(before.hand)]
    return Played(face_of(move.species, before.to_move), str(move), ", ".join(words), after.code)


def _line_of(view: View, option: Advice, names: Sequence[str], likely: LikelyCards) -> tuple[LineStep, ...]:
    queue, bar, line = view.queue, view.bar, []
    for each in lines.foreseen(view, option, likely):
        turn = each.turn
        words = f"{names[turn.seat]} {move_in_words(turn.move, queue, names)}{each.doubt}"
        line.append(LineStep(words, tuple(steps_of(turn, names, view.rules, bar))))
        queue, bar = turn.queue, bar + turn.admitted
    return tuple(line)


def _share_of(view: View, ranking: Sequence[Advice]) -> float:
    """Out of turn there is no advice, so `strong` plays the game out from random hands."""
    if ranking:
        return ranking[0].win_share.mean
    games = simulate(["strong"] * view.players, start=view, games=_GAMES, seed=0, threads=1)
    return games.win_share[view.seat].mean


def counsel_of(view: View, ranking: Sequence[Advice], names: Sequence[str]) -> AdviceScene:
    likely = likely_cards(view)
    moves = tuple(
        Rated(
            str(option.move),
            face_of(option.move.species, view.seat),
            choice_in_words(option.move, view.queue, names),
            rankings.verdict(option),
            option.win,
            option.draw,
            option.win_share.mean,
            _line_of(view, option, names, likely),
        )
        for option in ranking
    )
    rows = (
        tuple(
            Likely(face_of(card, seat), chances[card])
            for card in sorted(chances, key=lambda card: -chances[card])
            if chances[card]
        )
        for seat, chances in likely.items()
        if seat != view.seat
    )
    mix = rankings.mix_of(ranking, lambda move: move_in_words(move, view.queue, names))
    notes = [f"Mix your moves here: {mix}."] if mix else []
    notes += rankings.assumptions(view, ranking)
    return AdviceScene(_share_of(view, ranking), moves, tuple(filter(None, rows)), tuple(notes))


def judged_of(move: ReviewedMove, names: Sequence[str], with_counsel: bool = True) -> Judged:
    counsel = counsel_of(move.view, move.advice, names) if move.is_mistake and with_counsel else None
    words = move_in_words(move.move, move.view.queue, names)
    return Judged(move.number, move.seat, str(move.move), words, move.lost, counsel)


def report_of(
    review: Review, recording: Recording, titles: Sequence[str], own_seat: int | None
) -> GameReport:
    names, last = recording.names, recording.last
    views = [recording.after(moves) for moves in range(len(last.history) + 1)]
    accounts = (
        Account(
            seat, review.lost[seat], review.luck[seat], tuple((at, share.mean) for at, share in curve.items())
        )
        for seat, curve in reviews.curves_of(review).items()
    )
    return GameReport(
        "bar",
        scene_of(last, names, titles, shows_hand=False),
        own_seat,
        views[0].code,
        tuple(played(before, after, names) for before, after in itertools.pairwise(views)),
        tuple(accounts),
        tuple(judged_of(move, names, with_counsel=False) for move in review.moves if move.is_mistake),
    )
