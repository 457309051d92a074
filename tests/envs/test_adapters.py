"""The frameworks' own conformance tests, and the faults that they do not look for."""

import functools
import pickle
import random

import gymnasium
import numpy as np
import pyspiel
import pytest
from gymnasium.utils.env_checker import check_env
from open_spiel.python import policy as spiel_policy
from open_spiel.python.algorithms import exploitability, ismcts, mcts
from pettingzoo.test import api_test, render_test, seed_test

import beastbar as bb
import beastbar.envs.gymnasium
import beastbar.envs.openspiel
from beastbar import arena
from beastbar.envs import _numbering
from beastbar.envs.pettingzoo import beast_arena, beasty_bar
from support import HERE, any_move, python

ID = "beastbar/BeastyBar-v0"
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")  # its advice on taste


@pytest.mark.parametrize(
    ("make", "players"), [(beasty_bar, 2), (beasty_bar, 4), (beast_arena, 2), (beast_arena, 8)]
)
def test_pettingzoo(make, players):
    make = functools.partial(make, players=players)
    api_test(make(), num_cycles=200)
    seed_test(make)
    render_test(make)


@pytest.mark.parametrize(("make", "total"), [(beasty_bar, 1), (beast_arena, 0)])
def test_pettingzoo_reseeds_pickles_and_pays(make, total):
    def finish(env):
        record = []
        for agent in env.agent_iter():
            seen, reward, ended, *_ = env.last()
            record.append((agent, seen["observation"].tolist(), reward))
            env.step(None if ended else np.flatnonzero(seen["action_mask"])[-1])
        return record

    env = make(players=3)
    env.reset(seed=3)
    with pytest.raises(bb.IllegalMoveError):
        env.step(np.flatnonzero(env.last()[0]["action_mask"] == 0)[0])
    twin, first = pickle.loads(pickle.dumps(env)), finish(env)
    env.reset(seed=3)
    assert first == finish(env) == finish(twin) and sum(step[2] for step in first) == pytest.approx(total)


def test_rules_survive_a_seeded_reset():
    rules = bb.Rules(hand_size=7)
    zoo, chips = beasty_bar(rules=rules), beast_arena(rules=arena.Rules(ante=3))
    zoo.reset(seed=1), chips.reset(seed=1)
    rows = [
        zoo.last()[0]["observation"],
        *(make(ID, rules=rules).reset(seed=1)[0] for make in (gymnasium.make, gymnasium.make_vec)),
    ]
    assert [(row[..., :12] == 1).sum() for row in rows] == [7, 7, 7] and chips.last()[0]["observation"][
        2
    ] == 6


@pytest.mark.parametrize("options", [{}, {"players": 4, "opponent": any_move, "render_mode": "ansi"}])
def test_gymnasium(options):
    check_env(gymnasium.make(ID, **options).unwrapped)
    env = gymnasium.make(ID, **options).unwrapped
    before, _ = env.reset(seed=1)
    env = pickle.loads(pickle.dumps(env))
    after, reward, ended, _, info = env.step(np.flatnonzero(~env.action_masks())[0])
    assert (after == before).all() and (reward, ended, info["illegal_action"]) == (0, False, True)


@pytest.mark.parametrize(
    "opponent",
    ["random", any_move, bb.BatchPolicy(lambda _, masks, rng: (rng.random(masks.shape) * masks).argmax(1))],
)
def test_the_vector_environment(opponent):
    env, rng, results = (
        gymnasium.make_vec(ID, 100, opponent=opponent, strict=True),
        np.random.default_rng(0),
        [],
    )
    assert isinstance(env, beastbar.envs.gymnasium.BeastyBarVectorEnv)
    env.reset(seed=1)
    ended = np.zeros(100, bool)
    for _ in range(60):
        was_ended = ended
        seen, rewards, ended, _, _ = env.step((rng.random((100, 33)) * env.action_masks()).argmax(axis=1))
        assert seen in env.observation_space and not rewards[~ended].any()
        assert ((seen[ended, :24] < 6).sum(axis=1) < 5).all() and (seen[was_ended, :12] <= 1).all()
        results += rewards[ended].tolist()
    assert len(results) >= 400 and np.mean(results) == pytest.approx(0.5, abs=0.08)
    with pytest.raises(bb.IllegalMoveError):
        env.step(np.full(100, 17))
    if opponent == "random":
        assert (pickle.loads(pickle.dumps(env)).action_masks() == env.action_masks()).all()


SPIEL_GAMES = [
    "beasty_bar",
    "beasty_bar(players=3,hand_size=2,scoring=points)",
    "beast_arena",
    "beast_arena(players=5,max_rounds=1)",
]


@pytest.mark.parametrize("name", SPIEL_GAMES)
def test_openspiel(name):
    pyspiel.random_sim_test(pyspiel.load_game(name), num_sims=4, serialize=True, verbose=False)


@pytest.mark.parametrize("name", SPIEL_GAMES)
def test_resampling_changes_only_what_is_hidden(name):
    rng, changed = random.Random(1), 0
    for _ in range(3):
        state = pyspiel.load_game(name).new_initial_state()
        while not state.is_terminal():
            other = state.resample_from_infostate(0, rng.random)
            assert other.information_state_string(0) == state.information_state_string(0)
            assert other.observation_tensor(0) == state.observation_tensor(0)
            changed += other.information_state_string(1) != state.information_state_string(1)
            state.apply_action(rng.choice(state.legal_actions()))
    assert changed > 5


def test_openspiel_s_ismcts_plays_beasty_bar():
    game, rng = pyspiel.load_game("beasty_bar"), np.random.RandomState(1)
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, rng), 1.0, 8, random_state=rng)
    state = game.new_initial_state()
    while not state.is_terminal():
        state.apply_action(
            bot.step(state) if state.current_player() == 0 else rng.choice(state.legal_actions())
        )
    assert sum(state.returns()) == 1


@pytest.mark.slow
def test_openspiel_s_exploitability_confirms_the_solver():
    path = HERE / "data" / "cases" / "chart.csv"
    game = pyspiel.load_game("beast_arena", {"chart": str(path), "max_stake": 2, "max_rounds": 1})
    solution = arena.solve(arena.Chart.load(path), game.table.rules)

    class Solved(spiel_policy.Policy):
        def action_probabilities(self, state, player_id=None):
            shares = solution.probabilities(state.table.view(state.current_player()))
            return {_numbering.arena_action(move): share for move, share in shares.items()}

    assert exploitability.exploitability(game, Solved(game, [0, 1])) == pytest.approx(
        solution.exploitability, abs=1e-9
    )


@pytest.mark.parametrize(
    ("extra", "package"), [("pettingzoo",) * 2, ("gymnasium",) * 2, ("openspiel", "pyspiel")]
)
def test_a_missing_framework_says_how_to_install_it(extra, package):
    run = python("-c", f"import sys; sys.modules[{package!r}] = None; import beastbar.envs.{extra}")
    assert f'pip install ".[{extra}]"' in run.stderr
