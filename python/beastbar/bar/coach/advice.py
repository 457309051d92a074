"""What to play: exact answers where there are any, and estimates elsewhere."""

import contextlib
from collections.abc import Sequence
from dataclasses import astuple, dataclass

from beastbar.bar.coach.calibration import win_share
from beastbar.bar.coach.prospects import share_limits
from beastbar.bar.game.state import Game, View, packed_to_move
from beastbar.bar.notation.narration import choice_in_words, effect
from beastbar.bar.policies.built_in import MAX_EFFORT, can_be_solved, expert, master
from beastbar.common import checks
from beastbar.common.checks import Seed
from beastbar.model.bar.moves import Move
from beastbar.model.bar.rules import deck_size
from beastbar.stats.estimates import Estimate
from beastcore.bar.solvers import open_cards
from beastcore.bar.solvers.proofs import OverBudgetError

_WORLDS = 2000
_RAREST_IN_A_MIX = 0.02  # anything rarer is what is left of the solver's first guesses
_ADVICE_BUDGET = 2_000_000  # positions that advice may spend on an exact answer


@dataclass(frozen=True)
class Solution:
    """What `solve` found.

    Attributes
    ----------
    value : float
        The share of the win of the seat to move: 0.0, 0.5 or 1.0.
    move : Move
        One that reaches it.
    """

    value: float
    move: Move


@dataclass(frozen=True)
class Advice:
    """What `advise` thinks of one move.

    Attributes
    ----------
    move : Move
        A legal move.
    win_share : Estimate
        Its share of the win against good play. The interval is that of the sampling.
    exact : bool
        Whether the share was solved or is already certain, and so is not estimated.
    frequency : float or None
        Where the share is that against an `equilibrium`: how often that plays the move with this hand.
    """

    move: Move
    win_share: Estimate
    exact: bool
    frequency: float | None = None


def _solved_moves(game: Game, budget: int, every_move: bool) -> dict[Move, float]:
    view, decks = game.view(game.to_move), []
    for seat, deck in enumerate(game.decks):
        unplayed = view.unplayed(seat)
        decks.append(bytes(species for species in deck[: deck_size(game.rules)] if species in unplayed))
    values = open_cards.solve(packed_to_move(view), decks, budget, every_move)
    return {game.rules.moves[index]: share for index, share in values.items()}


def solve(game: Game, *, budget: int = 100_000_000) -> Solution:
    """Find perfect play for two players who see all hands and piles.

    Parameters
    ----------
    game : Game
        An unfinished game of two players. It is not changed.
    budget : int
        The most positions to search.

    Returns
    -------
    Solution
        The value for the seat to move, and a move that reaches it.

    Raises
    ------
    ValueError
        If the game is over, has more than two players, or needs more than the budget.

    Examples
    --------
    >>> import beastbar as bb
    >>> game = bb.Game(seed=7)
    >>> for _ in range(16):
    ...     turn = game.play(game.legal_moves()[0])
    >>> solution = bb.solve(game)
    >>> turn = game.play(solution.move)
    >>> bb.solve(game).value == 1 - solution.value
    True
    """
    game, budget = checks.instance("game", game, Game).copy(), checks.count("budget", budget)
    if game.players != 2:
        raise ValueError(f"solve needs a game of two players, not {game.players}")
    try:
        values = _solved_moves(game, budget, every_move=False)
    except OverBudgetError:
        raise ValueError(
            f"this position is too large to solve within the budget of {budget:,} positions; "
            "raise budget=, or use advise"
        ) from None
    best = max(values, key=values.__getitem__)
    return Solution(values[best], best)


def _limits(view: View, effort: int) -> dict[Move, tuple[float, float]]:
    """The least and the greatest share that can follow each move, by proof or else by counting."""
    packed = packed_to_move(view)
    with contextlib.suppress(OverBudgetError):
        if can_be_solved(packed.setup) and (proved := master(packed.setup, effort).limits(packed)):
            return {view.rules.moves[index]: ends for index, ends in proved.items()}
    game, limits = view.sample(0), {}  # only what does not depend on the sample is used
    for move in view.legal_moves():
        game.play(move)
        limits[move] = share_limits(game.view(view.seat))
        game.undo()
    return limits


def _exact_values(view: View, limits: dict[Move, tuple[float, float]], effort: int) -> dict[Move, float]:
    if (
        view.players == 2
        and not view.rules.set_aside
        and len(view.unplayed(view.seat)) <= len(view.hand) + 1
        and len(view.unplayed(1 - view.seat)) <= view.rules.hand_size
    ):
        with contextlib.suppress(OverBudgetError):
            return _solved_moves(view.sample(0), effort * _ADVICE_BUDGET, every_move=True)
    return {move: least for move, (least, most) in limits.items() if least == most}


def _within(share: Estimate, least: float, most: float) -> Estimate:
    """The evaluation knows little of ties, so it can promise more, or less, than is left to play for."""
    return Estimate(*(min(max(value, least), most) for value in astuple(share)))


def _balanced(view: View, effort: int, exact: dict[Move, float]) -> list[Advice]:
    """What `master` plays, if it has solved this position with the hands hidden. Otherwise nothing."""
    packed = packed_to_move(view)
    appraisals = master(packed.setup, effort).appraise(packed) if can_be_solved(packed.setup) else None
    if appraisals is None:
        return []
    mixed = {index: chance for index, (chance, _) in appraisals.items() if chance >= _RAREST_IN_A_MIX}
    # The answers to a move that is never played are only just good enough, so it can look better than it is.
    ceiling = min(appraisals[index][1] for index in mixed)
    ranking = []
    for index, (_, share) in sorted(appraisals.items()):
        move, frequency = view.rules.moves[index], mixed.get(index, 0.0) / sum(mixed.values())
        share = exact.get(move, min(share, 1.0 if frequency else ceiling))
        ranking.append(Advice(move, Estimate(share, share, share), move in exact, frequency))
    return sorted(ranking, key=lambda option: (-option.win_share.mean, -(option.frequency or 0)))


def mix_of(ranking: Sequence[Advice]) -> str:
    """Such as "lion 70% of the time, seal 30%", or nothing unless moves should be mixed."""
    parts = sorted(((option.frequency, option.move) for option in ranking if option.frequency), reverse=True)
    if len(parts) < 2:
        return ""
    first, *others = (f"{move} {frequency:.0%}" for frequency, move in parts)
    return f"{first} of the time, {', '.join(others)}"


def hint(view: View, ranking: Sequence[Advice], names: Sequence[str]) -> str:
    """The best move in one line."""
    best = ranking[0]
    choice = choice_in_words(best.move, view.queue, names)
    words = effect(view.preview(best.move), names)
    chance = f"{best.win_share.mean:.0%} to win{', exactly' if best.exact else ''}"
    return f"{best.move.species}{f' ({choice})' if choice else ''}, {chance}: {words}."


def advise(view: View, *, seed: Seed = None, effort: int = 1) -> list[Advice]:
    """Rate every legal move from what one seat can see.

    Parameters
    ----------
    view : View
        Of the seat to move.
    seed : int or numpy.random.Generator, optional
        Fixes the sampling of the hidden cards.
    effort : int
        From 1 to 10,000. More effort samples more deals, which narrows the intervals, and solves the hidden
        hands of two players earlier.

    Returns
    -------
    list of Advice
        Best first.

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
    limits = _limits(view, effort)
    exact = _exact_values(view, limits, effort)
    if balanced := _balanced(view, effort, exact):
        return balanced
    ranking = [Advice(move, Estimate(value, value, value), True) for move, value in sorted(exact.items())]
    if len(exact) < len(view.legal_moves()):
        worlds = effort * _WORLDS
        appraisals = expert(packed.setup).appraise(packed, seed, worlds)
        for index, appraisal in sorted(appraisals.items()):
            if (move := view.rules.moves[index]) not in exact:
                share = _within(win_share(appraisal, worlds, view.players), *limits[move])
                ranking.append(Advice(move, share, False))
    return sorted(ranking, key=lambda option: -option.win_share.mean)
