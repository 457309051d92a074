"""Perfect play for two players whose hands are hidden."""

from __future__ import annotations

import functools
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from beastbar.bar.game.knowledge import cards_played, packed_view
from beastbar.bar.game.state import View, check_has_move
from beastbar.bar.game.turns import resolve
from beastbar.bar.policies.built_in import can_be_solved, master
from beastbar.common import checks
from beastbar.common.errors import unknown
from beastbar.model.bar.moves import Move
from beastcore.bar.arguments import Setup
from beastcore.bar.solvers import compiled as core
from beastcore.bar.solvers.compiled import MAX_TREE_SIZE, OverBudgetError, tree_size

_HANDS = ("inferred", "uniform")


def _leads_to(root: View, moves: tuple[Move, ...], view: View) -> bool:
    queue, bar, drain, seat = root.queue, set(root.bar), set(root.drain), root.to_move
    for move in moves:
        try:
            turn = resolve(queue, seat, move, rules=root.rules)
        except ValueError:
            return False
        queue, bar, drain, seat = turn.queue, bar | set(turn.admitted), drain | set(turn.drained), 1 - seat
    reached = root.rules, root.players, seat, queue, bar, drain
    return reached == (view.rules, view.players, view.to_move, view.queue, set(view.bar), set(view.drain))


@dataclass(frozen=True)
class Equilibrium:
    """What `equilibrium` found: a mixed strategy for each seat, from one position to the end of the game.

    Attributes
    ----------
    value : float
        The share of the win of the seat to move, over all the hands that both seats could hold. The true
        value is within `exploitability` of it.
    exploitability : float
        The mean of what the two seats would gain by a best response. It is computed exactly.
    """

    value: float
    exploitability: float
    _root: View = field(repr=False)
    _hands: str = field(repr=False)
    _tolerance: float = field(repr=False)
    _core: core.Equilibrium = field(repr=False, compare=False)

    def __reduce__(self) -> tuple[Any, ...]:
        # The tree is large and follows from these, so a copy is solved again.
        return functools.partial(equilibrium, hands=self._hands, tolerance=self._tolerance), (self._root,)

    def probabilities(self, view: View) -> dict[Move, float]:
        """How often to play each legal move, the most frequent first.

        Parameters
        ----------
        view : View
            Of the seat to move, at the solved position or a later one with its history. It may be of either
            seat.

        Raises
        ------
        ValueError
            If it is not this seat's turn, or the view does not follow from the solved position.
        """
        check_has_move(view)
        moves = view.history[len(view.history) - cards_played(view) + cards_played(self._root) :]
        if not _leads_to(self._root, moves, view):
            raise ValueError(
                "this view is not of the solved position, and its history does not lead on from there"
            )
        chances = self._core.probabilities(packed_view(view), bytes(move.index for move in moves))
        ranked = sorted(chances, key=lambda index: (-chances[index], index))
        return {view.rules.moves[index]: chances[index] for index in ranked}


def earliest_solvable(setup: Setup) -> int:
    """The fewest cards played from which the tree fits the budget."""
    if not can_be_solved(setup):
        raise ValueError("the solver of hidden hands does not support cards set aside; it needs set_aside=0")
    turns = setup.players * setup.deck_size
    return next(
        played for played in range(turns) if tree_size(turns - played, setup.hand_size) <= MAX_TREE_SIZE
    )


def equilibrium(view: View, *, hands: str = "inferred", tolerance: float = 1e-3) -> Equilibrium:
    """Solve the rest of a game of two players, with hands and piles hidden as they really are.

    The answer assumes that both seats know how likely each hand is at this position. It does not depend on
    the hand of the view.

    Parameters
    ----------
    view : View
        Of either seat. With hands of four, at least eight cards must have been played.
    hands : {"inferred", "uniform"}
        How likely each seat's hands are: weighed by how well they explain its moves as sound play, or all
        alike. In a game that began at a typed position they are always alike.
    tolerance : float
        The exploitability to reach, from 1e-6 to 0.5.

    Returns
    -------
    Equilibrium

    Raises
    ------
    ValueError
        If the game is over, has more than two players or cards set aside, or is past the budget that
        docs/players.md states.

    Examples
    --------
    >>> import beastbar as bb
    >>> game = bb.simulate(["learned"] * 2, games=1, seed=7).game(0)
    >>> while len(game.history) > 12:
    ...     move = game.undo()
    >>> view = game.view(game.to_move)
    >>> balance = bb.equilibrium(view)
    >>> balance.exploitability <= 0.001, round(sum(balance.probabilities(view).values()), 6)
    (True, 1.0)
    """
    packed = packed_view(checks.instance("view", view, View))
    tolerance = checks.real_number("tolerance", tolerance, 1e-6, 0.5)
    if not (isinstance(hands, str) and hands in _HANDS):
        raise unknown("kind of hands", hands, _HANDS)
    if view.players != 2:
        raise ValueError(f"equilibrium needs a game of two players, not {view.players}")
    if view.is_over:
        raise ValueError("there is nothing to solve: the game is over")
    if cards_played(view) < earliest_solvable(packed.setup):
        raise ValueError(
            f"this position is too large to solve: under its rules the budget allows one from "
            f"{earliest_solvable(packed.setup)} cards played, not {cards_played(view)}; use advise"
        )
    weights = master(packed.setup, effort=1).hand_weights(packed)
    try:
        solved = core.solve_hidden(
            packed, weights if hands == "inferred" else np.ones_like(weights), tolerance
        )
    except OverBudgetError:
        raise ValueError(
            f"this position needs more work or memory than the budget allows to reach {tolerance:g}; "
            "raise tolerance=, or solve a later one"
        ) from None
    return Equilibrium(solved.value, solved.exploitability, view, hands, tolerance, solved)
