"""Discounted counterfactual regret minimisation for one two-player hand, on all private states at once.

A player's states are an array [did the other swap, card, discard]; the diagonal is for a card that was kept.
A strategy is a list of arrays [move, ...]: one for each betting node, then the swaps of players 0 and 1.
"""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from beastbar.arena.analysis.odds import left_wins
from beastbar.arena.solver.trees import Ending, Node
from beastbar.model.arena.fights.chart import Chart

Array: TypeAlias = NDArray[np.float64]
Mixes: TypeAlias = list[Array]
Combine: TypeAlias = Callable[[int, Array], Array]  # it takes a decision's number and its moves' values

_ITERATIONS_BETWEEN_CHECKS = 25
_MAX_ITERATIONS = 100_000


def normalised(weights: Array) -> Array:
    """Uniform where all weights are zero."""
    padded = weights + 1e-300
    shares: Array = padded / padded.sum(axis=0)
    return shares


class Hand:
    def __init__(self, chart: Chart, nodes: list[Node]) -> None:
        self.nodes, self.size = nodes, len(chart.animals)
        size, self.kept = self.size, np.eye(self.size)
        self.swapped = 1 - self.kept
        wins = left_wins(chart)
        self.wins = {
            True: wins * self.swapped,
            False: (1 - wins.T) * self.swapped,
        }  # by: did I call the fight?
        # The chance of one whole deal of two, three or four cards.
        two, three, four = 1 / np.cumprod([size, size - 1, size - 2, size - 3], dtype=float)[1:]
        self.deal = np.array(
            [two * self.kept + three * self.swapped, three * self.kept + four * self.swapped]
        )

    def uniform(self) -> Mixes:
        shapes = [(len(node.moves), 2, self.size, self.size) for node in self.nodes]
        return [np.full(shape, 1 / shape[0]) for shape in (*shapes, (2, 1, self.size), (2, 2, self.size))]

    def reaches(self, strategy: Mixes, player: int) -> dict[int, Array]:
        """The chance that a player's own moves lead to each node."""
        keep, swap = np.broadcast_to(strategy[len(self.nodes) + player], (2, 2, self.size))[:, :, None, :]
        reach = {0: keep * self.kept + swap * self.swapped}
        for number, node in enumerate(self.nodes):
            for move, outcome in enumerate(node.outcomes):
                if isinstance(outcome, int):
                    reach[outcome] = (
                        reach[number] * strategy[number][move] if node.actor == player else reach[number]
                    )
        return reach

    def against(self, payoff: Array, reach: Array) -> Array:
        """For each of my states: payoff[my card, theirs] over their states that share no card with it."""
        found = np.empty_like(reach)
        # They kept. If I swapped, they cannot hold my discard.
        found[0] = (payoff @ reach[1].diagonal())[:, None] - payoff * reach[1].diagonal()
        np.fill_diagonal(found[0], payoff @ reach[0].diagonal())
        # They swapped: take out the states with my card or my discard in either place.
        after_keep, after_swap = reach * self.swapped
        held = after_swap.sum(axis=1)
        without_my_card = payoff * (held - after_swap.T)
        found[1] = without_my_card.sum(axis=1)[:, None] - without_my_card - payoff @ after_swap
        np.fill_diagonal(found[1], (payoff * (after_keep.sum(axis=1) - after_keep.T)).sum(axis=1))
        weighted: Array = found * self.deal
        return weighted

    def _payoff(self, ending: Ending, player: int) -> Array:
        is_actor = ending.actor == player
        share = self.wins[is_actor] if ending.is_fight else self.swapped * (not is_actor)
        payoff: Array = sum(ending.paid) * share - ending.paid[player] * self.swapped
        return payoff

    def value(self, strategy: Mixes, player: int, combine: Combine) -> float:
        """Return a player's chips a hand against the strategy, if `combine` makes the player's choices."""
        theirs, values = self.reaches(strategy, 1 - player), dict[int, Array]()
        for number, node in reversed(list(enumerate(self.nodes))):
            by_move = np.empty_like(strategy[number])
            for move, outcome in enumerate(node.outcomes):
                if isinstance(outcome, int):
                    by_move[move] = values.pop(outcome)
                else:
                    reach = (
                        theirs[number] if node.actor == player else theirs[number] * strategy[number][move]
                    )
                    by_move[move] = self.against(self._payoff(outcome, player), reach)
            values[number] = combine(number, by_move) if node.actor == player else by_move.sum(axis=0)
        by_move = np.array([(values[0] * states).sum(axis=1) for states in (self.kept, self.swapped)])
        if player == 0:  # who decides before the other has
            by_move = by_move.sum(axis=1, keepdims=True)
        return float(combine(len(self.nodes) + player, by_move).sum())

    def expected(self, strategy: Mixes) -> float:
        return self.value(strategy, 0, lambda number, by_move: (strategy[number] * by_move).sum(axis=0))

    def exploitability(self, strategy: Mixes) -> float:
        return (
            sum(self.value(strategy, player, lambda _, by_move: by_move.max(axis=0)) for player in (0, 1)) / 2
        )


def equilibrium(hand: Hand, tolerance: float) -> Mixes:
    """Brown and Sandholm's discounting (1.5, 0, 2), with the players updated in turn."""
    current = hand.uniform()
    regrets, average = ([np.zeros_like(shares) for shares in current] for _ in range(2))
    own: dict[int, Array] = {}
    iteration = 0

    def learn(number: int, by_move: Array) -> Array:
        value: Array = (current[number] * by_move).sum(axis=0)
        average[number] += iteration**2 * own.get(number, 1.0) * current[number]
        regret = regrets[number] + by_move - value
        gains = np.maximum(regret, 0)
        regrets[number] = 0.5 * regret + (0.5 - 1 / (iteration**1.5 + 1)) * gains
        current[number] = normalised(gains)
        return value

    while iteration < _MAX_ITERATIONS:
        iteration += 1
        for player in (0, 1):
            own = hand.reaches(current, player)
            hand.value(current, player, learn)
        if iteration % _ITERATIONS_BETWEEN_CHECKS == 0:
            strategy = list(map(normalised, average))
            if hand.exploitability(strategy) <= 0.999 * tolerance:  # a hair is left for storing it
                return strategy
    raise ValueError(f"no solution within {tolerance} after {iteration:,} iterations; raise the tolerance")
