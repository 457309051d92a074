"""OpenSpiel's small card games beside ours, in random rollouts. Chance events are not counted as moves."""

import random
from statistics import fmean

import pytest

import beastbar as bb
from beastbar import arena

pyspiel = pytest.importorskip("pyspiel")


def moves_in_a_random_game(start, rng):
    state, moves = start.clone(), 0
    while not state.is_terminal():
        moves += not state.is_chance_node()
        state.apply_action(rng.choice(state.legal_actions()))
    return moves


@pytest.mark.parametrize("name", ["kuhn_poker", "leduc_poker"])
def test_theirs(rate, name):
    game, rng, rollouts = pyspiel.load_game(name), random.Random(0), 200_000
    dealt = game.new_initial_state()
    while dealt.is_chance_node():
        dealt.apply_action(rng.choice(dealt.legal_actions()))
    length = fmean(moves_in_a_random_game(dealt, rng) for _ in range(5000))
    # Python can reach their C++ rollout loop only through a search. One simulation runs it once, at the root.
    evaluator = pyspiel.RandomRolloutEvaluator(rollouts, seed=1)
    bot = pyspiel.MCTSBot(
        game, evaluator, uct_c=1, max_simulations=1, max_memory_mb=10, solve=False, seed=1, verbose=False
    )
    rate(lambda: bot.mcts_search(dealt), rollouts * length, "moves", rounds=3)


def test_beasty_bar(rate):
    run = bb.simulate(["random"] * 2, games=5000, seed=1)
    length = fmean(len(run.game(index).history) for index in range(5000))
    rate(lambda: bb.simulate(run.policies, games=3e6, seed=1, threads=1), 3e6 * length, "moves")


def test_beast_arena(rate):
    turns = []
    arena.simulate(
        [lambda view, rng: turns.append(1) or arena.policy("random")(view, rng)] * 2, hands=2000, seed=1
    )
    rate(
        lambda: arena.simulate(["random"] * 2, hands=3e6, seed=1, threads=1), 3e6 * len(turns) / 2000, "moves"
    )
