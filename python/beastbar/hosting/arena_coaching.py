"""What Beast Arena's coach says, as plain data for any screen to draw."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from beastbar.arena.coach.advice import USUAL, advise, odds_in_words
from beastbar.arena.coach.reviews import Review
from beastbar.arena.game.views import View
from beastbar.hosting.arena_scenes import told
from beastbar.model.arena.moves import Move

_MOST_MISTAKES = 30


@dataclass(frozen=True)
class Rated:
    """A move in words, the chips that it wins in this hand, and how often `strong` makes it."""

    words: str
    chips: float
    frequency: float


@dataclass(frozen=True)
class Hint:
    """The moves are best first. `words` has the gist, and `odds` says how the card does in a fight."""

    words: str
    odds: str
    moves: tuple[Rated, ...]


@dataclass(frozen=True)
class Account:
    """One seat's session, in chips."""

    name: str
    won: int
    luck: float
    lost: float


@dataclass(frozen=True)
class Mistake:
    """`before` tells the moves of the hand up to it."""

    hand: int
    seat: int
    animal: str
    before: tuple[str, ...]
    move: str
    best: str
    lost: float


@dataclass(frozen=True)
class Report:
    """The mistakes of people come first, and then the costliest."""

    kind: Literal["arena"]
    accounts: tuple[Account, ...]
    mistakes: tuple[Mistake, ...]


def _in_words(move: Move) -> str:
    return move.kind if move.amount is None else f"{move.kind} to {move.amount}"


def hint(view: View) -> Hint:
    """The gist names what `strong` most often plays, since a move that wins a little more may be a quirk."""
    moves = tuple(
        Rated(_in_words(each.move), each.chips.mean, each.frequency) for each in advise(view, seed=0)
    )
    usual = [move for move in moves if move.frequency >= USUAL]
    first, *others = sorted(usual, key=lambda move: -move.frequency) or moves
    words = f"{first.words}, for {first.chips:+.1f} chips in this hand".replace("-", "\N{MINUS SIGN}")
    if others:
        words += f", or now and then {others[0].words}"
    return Hint(f"{words}.", odds_in_words(view), moves)


def report_of(review: Review, names: Sequence[str], people: Sequence[int]) -> Report:
    accounts = (
        Account(name, review.won[seat], review.luck[seat], review.lost[seat])
        for seat, name in enumerate(names)
    )
    costly = [move for move in review.moves if move.is_mistake]
    costly.sort(key=lambda move: (move.seat not in people, -move.lost))
    mistakes = (
        Mistake(
            move.hand,
            move.seat,
            move.view.card or "",
            tuple(told(event, names) for event in move.view.history if event.move),
            _in_words(move.move),
            _in_words(move.best),
            move.lost,
        )
        for move in costly[:_MOST_MISTAKES]
    )
    return Report("arena", tuple(accounts), tuple(mistakes))
