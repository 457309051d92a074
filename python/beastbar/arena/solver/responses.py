"""What a best response wins against a policy."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from beastbar.arena.game.views import seen_of
from beastbar.arena.policies import policy as policies
from beastbar.arena.policies.base import PolicyLike, player_for
from beastbar.arena.policies.strategy import Strategy
from beastbar.arena.solver.cfr import Array
from beastbar.arena.solver.solutions import Solution, hand_of, with_limits
from beastbar.arena.solver.trees import dealt_table
from beastbar.common.errors import quote
from beastbar.formulas.strategies import uses_luck
from beastbar.model.arena.fights.chart import Chart, as_chart
from beastbar.model.arena.moves import MOVE_KINDS, Move
from beastbar.model.arena.rules import Rules, as_rules
from beastbar.runs.policies import name_of
from beastcore.arena.arguments import Seen
from beastcore.arena.compiled import Player


def _chances(player: Player, seen: Seen, moves: Sequence[Move], animals: int) -> Array:
    """[move, did the other swap, card]."""
    keys = [(MOVE_KINDS.index(move.kind), move.amount or 0) for move in moves]
    table = np.empty((len(moves), 2, animals))
    for swapped, card in np.ndindex(2, animals):
        chances = player.chances(seen._replace(card=card, others_swapped=swapped))
        table[:, swapped, card] = [chances.get(key, 0.0) for key in keys]
    return table


def exploitability(policy: PolicyLike, chart: Chart | None = None, rules: Rules | None = None) -> float:
    """Work out exactly what a best response wins against a policy, in one hand between two full purses.

    Parameters
    ----------
    policy : str, Strategy or Solution
        One whose chances can be known: ``"random"``, a preset, a solution, or a strategy that uses neither
        ``random`` nor ``noise``.
    chart : Chart, optional
        By default a solution's own, and otherwise the sample.
    rules : Rules, optional
        They need `max_stake` and `max_rounds`. By default a solution's own, and otherwise those of `solve`.

    Returns
    -------
    float
        Chips a hand, averaged over the two seats, as in `Solution.exploitability`.

    Raises
    ------
    ValueError
        If the policy's chances cannot be known, the rules lack a limit, or the game is too large.

    Examples
    --------
    >>> from beastbar import arena
    >>> limits = arena.Rules(max_stake=2, max_rounds=1)
    >>> arena.exploitability("tight", rules=limits) < arena.exploitability("random", rules=limits)
    True
    """
    chosen = policies.policy(policy)
    solution = chosen if isinstance(chosen, Solution) else None
    chart = solution.chart if solution and chart is None else as_chart(chart)
    if rules is None:
        rules = solution.rules if solution else with_limits(Rules(), chart)
    if with_limits(as_rules(rules), chart) != rules:
        raise ValueError("an exact answer needs a limited game, so give the rules a max_stake and max_rounds")
    player = player_for(chosen, chart, rules, 2)
    if solution:
        return solution.exploitability
    if player is None or (isinstance(chosen, Strategy) and uses_luck(chosen)):
        reason = (
            "is a Python function, which can only be sampled" if player is None else "uses random or noise"
        )
        raise ValueError(f"the chances of {quote(name_of(chosen))} cannot be known: it {reason}; use compare")
    hand = hand_of(chart, rules)
    bets = [
        _chances(player, node.seen, node.moves, hand.size)[..., None].repeat(hand.size, -1)
        for node in hand.nodes
    ]
    opening = dealt_table(chart, rules).view(0)
    swaps = _chances(player, seen_of(opening), opening.legal_moves(), hand.size)
    return hand.exploitability([*bets, swaps[:, :1], swaps])
