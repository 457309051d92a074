"""What the coach says, as plain data for any screen to draw."""

from collections.abc import Sequence
from dataclasses import dataclass

from beastbar.bar.coach import lines, rankings, reviews
from beastbar.bar.coach.hands import likely_cards
from beastbar.bar.coach.rankings import Advice
from beastbar.bar.coach.reviews import Review, ReviewedMove
from beastbar.bar.game.knowledge import pile_of
from beastbar.bar.game.state import View
from beastbar.bar.notation.narration import choice_in_words
from beastbar.hosting.bar_scenes import Face, Held, Scene, cards_of, face_of, faces_of, scene_of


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
class LineStep:
    words: str
    queue: tuple[Face, ...]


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

    moves: tuple[Rated, ...]
    likely: tuple[tuple[Likely, ...], ...]
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Judged:
    """Only a mistake has its position and its counsel."""

    number: int
    seat: int
    move: str
    words: str
    lost: float
    position: Position | None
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
    scene: Scene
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
            tuple(
                LineStep(each.words, faces_of(each.turn.queue))
                for each in lines.foreseen(view, option, names, likely)
            ),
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
    mix = [f"Mix your moves here: {words}."] if (words := rankings.mix_of(ranking)) else []
    return AdviceScene(moves, tuple(filter(None, rows)), (*mix, *rankings.assumptions(view, ranking)))


def judged_of(move: ReviewedMove, names: Sequence[str]) -> Judged:
    position = position_of(move.view, names) if move.is_mistake else None
    counsel = counsel_of(move.view, move.advice, names) if move.is_mistake else None
    choice = choice_in_words(move.move, move.view.queue, names)
    words = f"{move.move.species} ({choice})" if choice else str(move.move.species)
    return Judged(move.number, move.seat, str(move.move), words, move.lost, position, counsel)


def report_of(review: Review, last: View, names: Sequence[str]) -> GameReport:
    accounts = (
        Account(
            seat, review.lost[seat], review.luck[seat], tuple((at, share.mean) for at, share in curve.items())
        )
        for seat, curve in reviews.curves_of(review).items()
    )
    mistakes = (judged_of(move, names) for move in review.moves if move.is_mistake)
    return GameReport(
        scene_of(last, names, [""] * len(names), shows_hand=False), tuple(accounts), tuple(mistakes)
    )
