"""What each move is worth, and what the others may hold."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from beastbar.arena.analysis.odds import chances_by_place, fight_odds
from beastbar.arena.game import encoding
from beastbar.arena.game.views import View, check_has_move, hand_so_far, shown_in
from beastbar.arena.learning.strong import strong_for
from beastbar.arena.policies.base import PolicyLike, player_for
from beastbar.arena.policies.policy import policy
from beastbar.common import checks
from beastbar.common.checks import Seed
from beastbar.common.errors import quote
from beastbar.common.plain import plain
from beastbar.display.grids import Grid
from beastbar.display.shown import Shown
from beastbar.model.arena.moves import Move
from beastbar.stats.estimates import Estimate, Z
from beastcore.arena.compiled import Guesser, Player
from beastcore.support.halt import Halt

_WORK = 120_000  # guesses at the hidden cards, times the seats that are still in
_GUESSES_FOR_CARDS = 20_000
USUAL = 0.1  # `strong` makes its usual moves at least this often.


@dataclass(frozen=True)
class Advice:
    """What `advise` thinks of one move.

    Attributes
    ----------
    move : Move
        A legal move.
    chips : Estimate
        What the seat can expect to win, counted from the start of the hand. The interval is the sampling's.
    frequency : float
        How often `strong` makes this move here, with this card.
    """

    move: Move
    chips: Estimate
    frequency: float


class Ranking(Shown, list[Advice]):
    """The list that `advise` returns."""

    def __init__(self, options: Iterable[Advice], view: View) -> None:
        super().__init__(sorted(options, key=lambda option: -option.chips.mean))
        self._view = view

    def to_dict(self) -> dict[str, Any]:
        """The options, and the card's chance in a fight."""
        return {"odds": odds_in_words(self._view), "options": plain(list(self))}

    def _heading(self) -> str:
        return (
            f"{odds_in_words(self._view)} Chips are counted from the start of the hand. Against good "
            "players, prefer what strong plays: a move that it seldom makes may only exploit a quirk."
        )

    def _grids(self) -> dict[str, Grid]:
        rows = [(option.move, option.chips, option.frequency) for option in self]
        return {"moves": Grid("Moves, best first", {"move": "", "chips": "", "strong_plays_it": "%"}, rows)}


def _chance_in_the_fight(view: View) -> float:
    """The seat's chance of winning the fight that has been called, whose cards are face up."""
    shown = shown_in(view)
    return float(fight_odds(view.chart, list(shown.values()))[list(shown).index(view.seat)])


def odds_in_words(view: View) -> str:
    """How the seat's card does in a fight, which the caller always begins."""
    if shown_in(view):
        return f"The {view.card} wins this fight {_chance_in_the_fight(view):.0%} of the time."
    first, *_, last = chances_by_place(view.chart, len(view.seats_in))[:, view.chart.index(view.card or "")]
    words = f"Among {len(view.seats_in)} and against unknown cards, the {view.card} wins {first:.0%}"
    if f"{first:.0%}" == f"{last:.0%}":
        return f"{words} of its fights."
    return f"{words} of the fights that it calls, and {last:.0%} of those in which it comes last."


def _players(view: View, against: PolicyLike | Iterable[PolicyLike]) -> tuple[Player, ...]:
    others = view.players - 1
    if isinstance(against, str) or not isinstance(against, Iterable):
        against = [against] * others
    players: list[Player] = []
    for each in map(
        policy, checks.items("against, which has a policy for each other seat,", against, others, others)
    ):
        if not (player := player_for(each, view.chart, view.rules, view.players)):
            raise ValueError(
                f"against needs a built-in policy, a strategy or a solution, not {quote(str(each))}"
            )
        players.append(player)
    players.insert(view.seat, strong_for(view.chart, view.rules, view.players))
    return tuple(players)


def _guesser(view: View, against: PolicyLike | Iterable[PolicyLike], seed: int) -> Guesser:
    known = sum(1 << seat for seat in shown_in(view))
    return Guesser(hand_so_far(view), _players(view, against), view.seat, known, seed, Halt())


def estimate_of(chips: NDArray[np.float64]) -> Estimate:
    mean, margin = float(chips.mean()), Z * float(chips.std()) / math.sqrt(len(chips))
    return Estimate(mean, mean - margin, mean + margin)


def played_out(
    view: View, against: PolicyLike | Iterable[PolicyLike], seed: int, work: int, also: Sequence[Move] = ()
) -> tuple[Ranking, dict[Move, NDArray[np.float64]]]:
    """The advice, with any further moves, and what each move won in each guess at the hidden cards."""
    given, guesser = hand_so_far(view), _guesser(view, against, seed)
    if view.amounts("roll"):
        frequencies = {Move("roll"): 1.0}
        purses = np.array([[view.purses[view.seat] + view.pot * _chance_in_the_fight(view)]])
    else:
        chances = strong_for(view.chart, view.rules, view.players).chances(given)
        frequencies = dict.fromkeys([*[Move("stick")] * len(view.amounts("stick")), *also], 0.0)
        frequencies |= {encoding.move_of(*move): chance for move, chance in chances.items()}
        purses = guesser.worth(list(map(encoding.pair_of, frequencies)), work // len(view.seats_in))
    won = dict(zip(frequencies, purses - given.purses[view.seat], strict=True))
    return Ranking((Advice(move, estimate_of(won[move]), frequencies[move]) for move in won), view), won


def advise(
    view: View, *, against: PolicyLike | Iterable[PolicyLike] = "strong", seed: Seed = None
) -> list[Advice]:
    """Rate the moves from what one seat can see, if it plays on as `strong`.

    Of the legal raises it weighs about ten, from the smallest size to all in.

    Parameters
    ----------
    view : View
        Of the seat to move.
    against : policy or iterable of policies
        How the others play, and so what their moves say of their cards: one policy, or one for each other
        seat in order. A Python function will not do.
    seed : int or numpy.random.Generator, optional
        Fixes the sampling of the hidden cards.

    Returns
    -------
    list of Advice
        Best first. It prints as a table.

    Raises
    ------
    ValueError
        If it is not this seat's turn, or `against` is bad.

    Examples
    --------
    >>> from beastbar import arena
    >>> view = arena.View.at_start(card="elephant").after("keep").after("swap")
    >>> worst = arena.advise(view, seed=7)[-1]
    >>> str(worst.move), worst.chips.mean, worst.frequency
    ('stack', -1.0, 0.0)
    """
    check_has_move(view)
    return played_out(view, against, checks.seed(seed), _WORK)[0]


def likely_cards(
    view: View, *, against: PolicyLike | Iterable[PolicyLike] = "strong"
) -> dict[int, dict[str, float]]:
    """Work out how likely each other seat is to hold each animal, given its moves.

    Parameters
    ----------
    view : View
        Of any seat, once the cards are dealt.
    against : policy or iterable of policies
        As in `advise`. A move that the policy never makes says nothing of the card.

    Returns
    -------
    dict
        For each other seat that was dealt in, the chance of each animal.

    Raises
    ------
    ValueError
        If no hand is being played, or `against` is bad.

    Examples
    --------
    >>> from beastbar import arena
    >>> view = arena.View.at_start(seat=1, dealer=1, card="lion").after("keep")
    >>> chances = arena.likely_cards(view, against="tight")[0]
    >>> chances["lion"], chances["african elephant"] > 0.07
    (0.0, True)
    """
    given, shown = hand_so_far(checks.instance("view", view, View)), shown_in(view)
    chances = _guesser(view, against, 0).likely_cards(_GUESSES_FOR_CARDS)
    for seat, animal in shown.items():
        chances[seat, view.chart.index(animal)] = 1
    others = (seat for seat, purse in enumerate(given.purses) if purse and seat != view.seat)
    return {seat: dict(zip(view.chart.animals, chances[seat].tolist(), strict=True)) for seat in others}
