"""What a best response wins against a policy."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from beastbar.arena.game import encoding
from beastbar.arena.learning.training import Training
from beastbar.arena.policies import policy as policies
from beastbar.arena.policies.base import Policy, PolicyLike, player_for
from beastbar.arena.policies.strategy import Strategy
from beastbar.arena.solver.cfr import Array, Hand
from beastbar.arena.solver.solutions import Solution, hand_of
from beastbar.common import checks
from beastbar.common.checks import Seed
from beastbar.common.errors import quote
from beastbar.formulas.strategies import uses_luck
from beastbar.model.arena.fights.chart import Chart, as_chart
from beastbar.model.arena.moves import Move
from beastbar.model.arena.rules import Rules, as_players, as_purses, as_rules
from beastbar.runs.policies import name_of
from beastcore.arena.arguments import HandSoFar, Method
from beastcore.arena.compiled import Player, contest
from beastcore.support.halt import Halt

PASSES, HANDS = 600_000, 2_000_000  # to learn a response, and to score it
_METHOD = Method(
    most_rows=20_000,
    visits_for_a_row=30,
    slip=0,
    curiosity=0,
    odd_raises=0,
    least_try=0.15,
    first_breadth=4,
    later_breadth=1,
    deepest_regret=1e30,
)
_SWAPS = (Move("keep"), Move("swap"))


class Response(NamedTuple):
    """What a response gains, in chips a hand. Unless it is exact, that is a lower bound."""

    chips: float
    is_exact: bool
    rules: Rules


def _chances(player: Player, opening: HandSoFar, made: Sequence[Move], moves: Sequence[Move]) -> Array:
    """How often the player makes each move after some others, as [move, card]."""
    opening, columns = opening._replace(moves=tuple(map(encoding.pair_of, made))), []
    for card in range(opening.limits.animals):
        chances = player.chances(opening._replace(first_cards=bytes([card] * 2), cards=bytes([card] * 2)))
        columns.append([chances.get(encoding.pair_of(move), 0.0) for move in moves])
    return np.array(columns).T


def _exactly(player: Player, hand: Hand, opening: HandSoFar) -> float:
    strategy = []
    for node in hand.nodes:
        by_swaps = np.zeros((len(node.moves), 2, hand.size, hand.size))
        for own, other in np.ndindex(2, 2):
            swaps = [_SWAPS[other], _SWAPS[own]] if node.actor else [_SWAPS[own], _SWAPS[other]]
            chances = _chances(player, opening, [*swaps, *node.path], node.moves)
            by_swaps[:, other] += chances[..., None] * (hand.swapped if own else hand.kept)
        strategy.append(by_swaps)
    second = np.stack([_chances(player, opening, [first], _SWAPS) for first in _SWAPS], axis=1)
    return hand.exploitability([*strategy, _chances(player, opening, [], _SWAPS)[:, None], second])


def _learned(player: Player, chart: Chart, rules: Rules, purses: tuple[int, ...], seed: int) -> float:
    limits = encoding.limits(len(purses), chart, rules)
    training = Training(limits, [(rules.ante, *purses)], _METHOD, PASSES, seed, player)
    response = training.run(chart, "Learning a response").player(chart)
    seatings = dict.fromkeys(purses[seat:] + purses[:seat] for seat in range(len(purses)))
    deals = HANDS // len(purses) // len(seatings)
    # These deals come after those that it learned from.
    won = (
        contest(limits, response, (player,), each, seed, PASSES, PASSES + deals, Halt()) for each in seatings
    )
    # Over all seats the policy itself gains 0, so a best response gains no less.
    return max(fmean(each.mean() for each in won) / len(purses), 0.0)


def best_response(
    chosen: Policy,
    chart: Chart | None,
    rules: Rules | None,
    players: int,
    purses: Iterable[int] | None,
    seed: Seed,
) -> Response:
    solution, seed = chosen if isinstance(chosen, Solution) else None, checks.seed(seed)
    chart = solution.chart if solution and chart is None else as_chart(chart)
    rules = solution.rules if solution and rules is None else as_rules(rules)
    chips = as_purses(purses, as_players(players, len(chart.animals)), rules)
    if not all(chips):
        raise ValueError(f"every seat needs chips, but the purses are {chips}")
    if not (player := player_for(chosen, chart, rules, len(chips))):
        raise ValueError(
            f"{quote(name_of(chosen))} is a Python function, too slow to learn a response to; use compare"
        )
    hand = None
    if chips == (rules.purse,) * 2 and not (isinstance(chosen, Strategy) and uses_luck(chosen)):
        if solution:
            return Response(solution.exploitability, True, rules)
        with contextlib.suppress(ValueError):  # the game is too large, or has verdicts
            hand = hand_of(chart, rules)
    if hand:
        opening = HandSoFar(encoding.limits(2, chart, rules), chips, 1, b"", b"", ())
        return Response(_exactly(player, hand, opening), True, rules)
    return Response(_learned(player, chart, rules, chips, seed), False, rules)


def exploitability(
    policy: PolicyLike,
    chart: Chart | None = None,
    rules: Rules | None = None,
    *,
    players: int = 2,
    purses: Iterable[int] | None = None,
    seed: Seed = None,
) -> float:
    """Find what a best response wins in a hand, when a policy has all the other seats.

    The answer is exact in a duel with full purses that is small enough for `solve`, unless the policy uses
    ``random`` or ``noise``. Otherwise a response is learned and then scored on fresh hands, which takes some
    seconds and gives a lower bound.

    Parameters
    ----------
    policy : str, Strategy or Solution
        Any but a Python function.
    chart : Chart, optional
        By default a solution's own, and otherwise the sample.
    rules : Rules, optional
        By default a solution's own, and otherwise the usual ones.
    players : int
        From 2 to 8.
    purses : iterable of int, optional
        Each seat's chips. By default all have ``rules.purse``.
    seed : int or numpy.random.Generator, optional
        Fixes the learning and its score.

    Returns
    -------
    float
        Chips a hand, averaged over the seats, as in `Solution.exploitability`.

    Raises
    ------
    ValueError
        If the policy is a Python function, or an argument is bad.

    Examples
    --------
    >>> from beastbar import arena
    >>> limits = arena.Rules(max_stake=2, max_rounds=1)
    >>> arena.exploitability("tight", rules=limits) < arena.exploitability("random", rules=limits)
    True
    """
    return best_response(policies.policy(policy), chart, rules, players, purses, seed).chips
