import json

import pytest

from beastbar import arena
from beastbar.arena.policies.base import player_for
from beastbar.arena.solver import responses
from support import command, first_move

CAPPED = arena.Rules(max_stake=4, max_rounds=2)


@pytest.mark.heavy
def test_the_usual_rules_are_not_swapped_for_a_capped_game():
    assert arena.exploitability("tight", seed=1) > 12
    assert arena.exploitability("tight", rules=CAPPED) == pytest.approx(1.76, abs=0.005)
    assert arena.exploitability("tight", players=4, seed=1) > 8


@pytest.mark.heavy
@pytest.mark.parametrize("policy", ["tight", "bluffer", "random"])
def test_a_learned_response_nears_the_exact_one_from_below(policy):
    chart, exact = arena.Chart.sample(), arena.exploitability(policy, rules=CAPPED)
    player = player_for(arena.policy(policy), chart, CAPPED, 2)
    assert 0.9 * exact < responses._learned(player, chart, CAPPED, (100, 100), 1) < exact + 0.05


def test_a_seed_fixes_the_answer_and_the_command_calls_it_a_bound():
    found = json.loads(command("arena", "exploitability", "loose", "--seed", 1, "--json").stdout)
    assert (found["exploitability"], found["exact"]) == (arena.exploitability("loose", seed=1), False)
    assert "lower bound" in command("arena", "exploitability", "strategy: noise", "--purses", "5,9").stdout


@pytest.mark.parametrize(
    ("policy", "options", "reason"),
    [(first_move, {}, "Python function"), ("tight", {"players": 3, "purses": [0, 5, 5]}, "needs chips")],
)
def test_what_cannot_be_answered_is_refused(policy, options, reason):
    with pytest.raises(ValueError, match=reason):
        arena.exploitability(policy, **options)
