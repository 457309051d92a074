"""Perfect play for two players with all cards open."""

from __future__ import annotations

from dataclasses import dataclass

from beastbar.bar.game.state import Game, packed_to_move
from beastbar.common import checks
from beastbar.model.bar.moves import Move
from beastbar.model.bar.rules import deck_size
from beastcore.bar.solvers.compiled import OverBudgetError, solve_open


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


def solved_moves(game: Game, budget: int, every_move: bool) -> dict[Move, float]:
    view, decks = game.view(game.to_move), []
    for seat, deck in enumerate(game.decks):
        unplayed = view.unplayed(seat)
        decks.append(bytes(species for species in deck[: deck_size(game.rules)] if species in unplayed))
    values = solve_open(packed_to_move(view), decks, budget, every_move)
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
        values = solved_moves(game, budget, every_move=False)
    except OverBudgetError:
        raise ValueError(
            f"this position is too large to solve within the budget of {budget:,} positions; "
            "raise budget=, or use advise"
        ) from None
    best = max(values, key=values.__getitem__)
    return Solution(values[best], best)
