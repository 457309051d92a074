import pickle
from dataclasses import replace

import numpy as np
import pytest

from beastbar import arena
from beastbar.arena.solver.cfr import Hand
from beastbar.arena.solver.trees import betting_tree
from support import HERE, any_move

SMALL = arena.Chart(list("abcd"), [[0, 24, 27, 12], [6, 0, 20, 25], [3, 10, 0, 18], [18, 5, 12, 0]])


LIMITS = arena.Rules(max_stake=2, max_rounds=1)


def test_uniform_play_in_the_small_game():
    hand = Hand(SMALL, betting_tree(SMALL, LIMITS))
    assert hand.expected(hand.uniform()) == pytest.approx(-125 / 192, abs=1e-12)
    assert hand.exploitability(hand.uniform()) == pytest.approx(38981 / 34560, abs=1e-12)


@pytest.fixture(scope="module")
def solution():
    return arena.solve(SMALL, LIMITS, tolerance=3e-5)


def test_the_small_game_s_value_and_information_sets(solution):
    assert solution.value == pytest.approx(-0.632988, abs=1e-4) and 0 <= solution.exploitability <= 3e-5
    views = (set(), set())

    def value(table):
        """Of the solution played as a policy, over the whole game tree."""
        if table.is_over:
            return table.purses[0] - 100
        if table.waits_for == "move":
            views[table.to_move].add(view := table.view(table.to_move))
            steps = [(arena.Table.play, *step) for step in solution.probabilities(view).items()]
        elif table.waits_for == "card":
            steps = [(arena.Table.feed, card, 1 / len(table.outcomes())) for card in table.outcomes()]
        else:
            wins = SMALL.needs(table.view(table.to_move).card, table.view(1 - table.to_move).card) / 30
            steps = [(arena.Table.feed, 1, wins), (arena.Table.feed, 30, 1 - wins)]
        total = 0
        for step, given, chance in steps:
            step(child := table.copy(), given)
            total += chance * value(child)
        return total

    table = arena.Table(chart=SMALL, rules=replace(LIMITS, max_hands=1), dealer=1, manual=True)
    assert value(table) == pytest.approx(solution.value, abs=1e-9) and list(map(len, views)) == [132, 72]


def test_a_solution_is_a_policy_and_can_be_stored(solution, tmp_path):
    solution.save(tmp_path / "solution.json")
    assert arena.Solution.load(tmp_path / "solution.json") == solution == pickle.loads(pickle.dumps(solution))
    result = arena.simulate([solution, any_move], hands=1500, chart=SMALL, rules=LIMITS, seed=1)
    assert result.chips_per_hand[0].low > 0 and result.policies[0] == "equilibrium"
    assert np.allclose(solution.to_pandas()[["stack", "stick", "raise", "fight"]].sum(axis=1), 1)
    with pytest.raises(ValueError, match="its own chart"):
        arena.simulate([solution, "random"], hands=1)


def test_a_released_solution_still_opens():
    assert arena.Solution.load(HERE / "data" / "stored" / "solution-v1.json").value == pytest.approx(
        -0.632988, abs=1e-3
    )


def test_solve_states_its_own_limits_and_refuses_huge_ones():
    rules = arena.solve(SMALL, tolerance=0.1).rules
    assert (rules.max_stake, rules.max_rounds) == (4, 2)
    with pytest.raises(ValueError, match="too large"):
        arena.solve(rules=arena.Rules(max_stake=100, max_rounds=9))
