"""What to play: exact answers where there are any, and estimates elsewhere."""

from __future__ import annotations

import contextlib
from dataclasses import astuple, replace
from functools import partial
from typing import TypeAlias

import numpy as np

from beastbar.bar.coach.lines import likeliest
from beastbar.bar.coach.rankings import Advice, Ranking
from beastbar.bar.coach.share_limits import share_limits
from beastbar.bar.game.state import View, packed_to_move
from beastbar.bar.policies.built_in import MAX_EFFORT, can_be_solved, compiled, expert, master
from beastbar.bar.solver.open_cards import solved_moves
from beastbar.common import checks
from beastbar.common.checks import Seed
from beastbar.display.waiting import tell_any_watcher
from beastbar.model.bar.moves import Move
from beastbar.stats.estimates import Estimate, bounded_mean
from beastcore.bar.arguments import PackedView
from beastcore.bar.players import compiled as core
from beastcore.bar.rules.compiled import TWELFTHS_OF_A_WIN
from beastcore.bar.solvers.compiled import OverBudgetError, open_from

_GAMES, _WORLDS_FOR_LINES = 2000, 48
_RAREST_IN_A_MIX = 0.02  # anything rarer is what is left of the solver's first guesses
_ADVICE_BUDGET = 2_000_000  # positions that advice may spend on an exact answer
Limits: TypeAlias = dict[Move, tuple[float, float]]  # the least and the greatest share that can follow


def _proved(view: View, packed: PackedView, effort: int) -> Limits:
    """Nothing, unless it is a duel that is near enough to its end."""
    moves = view.rules.moves
    cards_left = sum(len(view.unplayed(seat)) for seat in range(view.players))
    is_open = view.players == 2 and cards_left <= open_from(packed.setup)
    with contextlib.suppress(OverBudgetError):
        if is_open:
            solved = solved_moves(view.sample(0), effort * _ADVICE_BUDGET, every_move=True)
            return {move: (share, share) for move, share in solved.items()}
    with contextlib.suppress(OverBudgetError):
        if can_be_solved(packed.setup):
            return {moves[index]: ends for index, ends in master(packed.setup, effort).limits(packed).items()}
    return {}


def _counted(view: View) -> Limits:
    game, limits = view.sample(0), {}  # Nothing below depends on the sample.
    for move in view.legal_moves():
        game.play(move)
        limits[move] = share_limits(game.view(view.seat))
        game.undo()
    return limits


def _advice(move: Move, share: Estimate, limits: Limits, draw: float, when_drawn: float = 0.5) -> Advice:
    """The figures are held to what is left to play for."""
    least, most = limits[move]
    share = Estimate(*(min(max(value, least), most) for value in astuple(share)))
    if least == most:
        return Advice(move, share, True, win=float(least == 1), draw=float(0 < least < 1))
    highest = min(share.mean / when_drawn, (1 - share.mean) / (1 - when_drawn))
    # With a loss or a win ruled out, the share says how likely a draw is.
    draw = highest if least > 0 or most < 1 else min(max(draw, 0.0), highest)
    return Advice(move, share, False, win=max(share.mean - draw * when_drawn, 0.0), draw=draw)


def _balanced(view: View, packed: PackedView, effort: int, limits: Limits) -> list[Advice]:
    """What `master` plays, if it has solved this position with the hands hidden. Otherwise nothing."""
    appraisals = master(packed.setup, effort).appraise(packed) if can_be_solved(packed.setup) else None
    if appraisals is None:
        return []
    mixed = {index: chance for index, (chance, _, _) in appraisals.items() if chance >= _RAREST_IN_A_MIX}
    if won := [index for index in appraisals if limits[view.rules.moves[index]][0] == 1]:
        mixed = {max(won, key=lambda index: appraisals[index][0]): 1.0}  # there is nothing left to hide
    # The answers to a move that is never played are only just good enough, so it can look better than it is.
    ceiling = min(appraisals[index][1] for index in mixed)
    options = []
    for index, (_, share, draw) in sorted(appraisals.items()):
        share = min(share, 1.0 if index in mixed else ceiling)
        option = _advice(view.rules.moves[index], Estimate(share, share, share), limits, round(draw, 6))
        options.append(replace(option, frequency=mixed.get(index, 0.0) / sum(mixed.values())))
    return options


def _estimated(view: View, packed: PackedView, seed: int, effort: int, limits: Limits) -> list[Advice]:
    """The shares come from games that `strong` plays out.

    A search would have less noise, but it favours the seat that moves at its last ply, by up to ten points.
    """
    if all(least == most for least, most in limits.values()):
        return [_advice(move, Estimate(0, 0, 0), limits, 0) for move in sorted(limits)]
    games, options = effort * _GAMES, []
    players = expert(packed.setup), compiled("strong", packed.setup)
    ended = core.played_out(*players, packed, seed, games, partial(tell_any_watcher, "Thinking"))
    for index, by_twelfths in sorted(ended.items()):
        counts, shares = np.array(by_twelfths), np.arange(len(by_twelfths)) / TWELFTHS_OF_A_WIN
        share = bounded_mean(games, float(counts @ shares), float(counts @ shares**2))
        draws, from_draws = int(counts[1:-1].sum()), float(counts[1:-1] @ shares[1:-1])
        when_drawn = from_draws / draws if draws else 0.5
        options.append(_advice(view.rules.moves[index], share, limits, draws / games, when_drawn))
    return options


def advise(view: View, *, seed: Seed = None, effort: int = 1) -> list[Advice]:
    """Rate every legal move from what one seat can see.

    Parameters
    ----------
    view : View
        Of the seat to move.
    seed : int or numpy.random.Generator, optional
        Fixes the sampling of the hidden cards.
    effort : int
        From 1 to 10,000. More effort plays more games, which narrows the intervals, and solves the hidden
        hands of two players earlier.

    Returns
    -------
    list of Advice
        Best first. It prints as a table.

    Raises
    ------
    ValueError
        If it is not this seat's turn, or the game is over.

    Examples
    --------
    >>> import beastbar as bb
    >>> view = bb.View.from_position(hand=["lion", "seal", "zebra", "skunk"])
    >>> best, *others = bb.advise(view, seed=7)
    >>> len(others), best.exact
    (3, False)
    """
    packed, seed, effort = packed_to_move(view), checks.seed(seed), checks.count("effort", effort, MAX_EFFORT)
    proved = _proved(view, packed, effort)
    limits = proved or _counted(view)
    options = _balanced(view, packed, effort, limits) or _estimated(view, packed, seed, effort, limits)
    options.sort(key=lambda option: (-option.win_share.mean, -(option.frequency or 0), not option.exact))
    is_hidden = not proved or len(view.unplayed(1 - view.seat)) > view.rules.hand_size
    lines = core.lines(
        expert(packed.setup), packed, seed, _WORLDS_FOR_LINES if is_hidden else 1, bool(proved)
    )
    return Ranking(
        (replace(option, line=likeliest(view, option.move, lines[option.move.index])) for option in options),
        view,
    )
