"""OpenSpiel's own conformance tests, and the faults that they do not look for."""

import copy
import os
import pickle
import random
import shutil

import numpy as np
import pyspiel
import pytest
from open_spiel.python import observation, rl_environment
from open_spiel.python import policy as spiel_policy
from open_spiel.python.algorithms import exploitability, generate_playthrough, ismcts, mcts

import beastbar as bb
import beastbar.envs.openspiel
from beastbar import arena
from beastbar.envs import _numbering
from support import HERE

SPIEL_GAMES = [
    "beasty_bar",
    "beasty_bar(players=3,hand_size=2,scoring=points)",
    "beast_arena",
    "beast_arena(players=5,max_rounds=1)",
    "beast_arena(ante=5)",
]
COPIERS = [copy.copy, copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))]


def states_of(game, rng):
    """One random game, as the same state after each action."""
    state = game.new_initial_state()
    while not state.is_terminal():
        state.apply_action(rng.choice(state.legal_actions()))
        yield state


@pytest.mark.parametrize("name", SPIEL_GAMES)
def test_openspiel(name):
    pyspiel.random_sim_test(pyspiel.load_game(name), num_sims=4, serialize=True, verbose=False)


@pytest.mark.parametrize("name", SPIEL_GAMES)
@pytest.mark.slow
def test_resampling_changes_only_what_is_hidden(name):
    rng, changed = random.Random(1), 0
    for _ in range(3):
        state = pyspiel.load_game(name).new_initial_state()
        while not state.is_terminal():
            other = state.resample_from_infostate(0, rng.random)
            assert other.information_state_string(0) == state.information_state_string(0)
            assert other.observation_tensor(0) == state.observation_tensor(0)
            assert other.information_state_tensor(0) == state.information_state_tensor(0)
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


@pytest.mark.parametrize("name", SPIEL_GAMES)
@pytest.mark.parametrize("copier", COPIERS)
def test_copies_play_on(name, copier):
    game = pyspiel.load_game(name)
    assert str(copier(game)) == str(game)
    *_, state = states_of(game, random.Random(1))
    *_, other = states_of(copier(game), random.Random(1))
    assert str(other) == str(state) == str(copier(state)) and copier(state).history() == state.history()
    start = game.new_initial_state()
    copier(start).apply_action(0)
    assert start.history() == [] and 0 in start.legal_actions()


@pytest.mark.parametrize("file", ["a,b.csv", "a=b.csv", "a (1.csv", "50%2C, é #1?.csv", "50%2C.csv"])
def test_any_chart_path_survives(file, tmp_path):
    file = file.replace("?", "") if os.name == "nt" else file  # Windows allows none in a name
    path = shutil.copy(HERE / "data" / "cases" / "chart.csv", tmp_path / file)
    game, chart = pyspiel.load_game("beast_arena", {"chart": str(path)}), arena.Chart.load(path)
    *_, state = states_of(game, random.Random(1))
    loaded, same = pyspiel.deserialize_game_and_state(pyspiel.serialize_game_and_state(game, state))
    assert loaded.table.chart == chart and str(same) == str(state)
    path.unlink()
    for copier in COPIERS:
        assert copier(game).new_initial_state().view().chart == chart and str(copier(state)) == str(state)


@pytest.mark.parametrize("name", SPIEL_GAMES)
def test_a_playthrough_is_generated(name):
    assert "IsTerminal() = True" in generate_playthrough.playthrough(name, [], seed=1)


@pytest.mark.parametrize("recall", [False, True])
@pytest.mark.parametrize(
    ("public", "private"), [(True, "NONE"), (True, "ALL_PLAYERS"), (False, "SINGLE_PLAYER")]
)
def test_an_unsupported_observer_is_none(recall, public, private):
    kind = pyspiel.IIGObservationType(
        public_info=public, perfect_recall=recall, private_info=getattr(pyspiel.PrivateInfoType, private)
    )
    assert observation.make_observation(pyspiel.load_game("beasty_bar"), kind) is None


def test_the_default_stake_follows_the_ante():
    def stake(name):
        return pyspiel.load_game(name).get_parameters()["max_stake"]

    assert [stake(f"beast_arena({given})") for given in ("ante=1", "ante=5", "ante=5,max_stake=9")] == [
        4,
        5,
        9,
    ]
    with pytest.raises(ValueError, match="max_stake"):
        stake("beast_arena(ante=5,max_stake=4)")


@pytest.mark.parametrize("name", SPIEL_GAMES)
def test_the_tensor_tells_apart_just_what_the_string_does(name):
    game, rng, pairs = pyspiel.load_game(name), random.Random(1), set()
    for _ in range(150 if "arena" in name else 5):
        for state in states_of(game, rng):
            if not state.is_chance_node():
                tensor = np.array(state.information_state_tensor(1), np.float32)
                assert tensor.size == game.information_state_tensor_size()
                assert tensor.min() == 0 and tensor.max() == 1
                pairs.add((state.information_state_string(1), tensor.tobytes()))
    strings, tensors = map(set, zip(*pairs, strict=True))
    assert len(strings) == len(tensors) == len(pairs) > 100


@pytest.mark.parametrize("given", ["purse=1", "purse=6", "ante=9,purse=4", "players=3,purse=9,max_rounds=2"])
def test_the_longest_hand_fits_the_tensor(given):
    game = pyspiel.load_game(f"beast_arena({given})")
    state = game.new_initial_state()
    while not state.is_terminal():
        legal = state.legal_actions()
        state.apply_action(3 if 3 in legal else legal[-1])  # stick for as long as possible
    seen = observation.make_observation(game, pyspiel.IIGObservationType(perfect_recall=True))
    seen.set_from(state, 0)
    assert seen.dict["moves"].sum() == sum(event.kind == "move" for event in state.view(0).history)


@pytest.mark.parametrize("name", ["beasty_bar", "beast_arena"])
def test_openspiel_s_learning_environment_gets_the_tensor(name):
    env = rl_environment.Environment(name, observation_type=rl_environment.ObservationType.INFORMATION_STATE)
    assert len(env.reset().observations["info_state"][0]) == env.observation_spec()["info_state"][0] > 0


@pytest.mark.parametrize("name", SPIEL_GAMES)
def test_a_built_in_player_plays_from_the_view(name):
    state, rng = pyspiel.load_game(name).new_initial_state(), random.Random(1)
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(rng.choice(state.legal_actions()))
            continue
        view = state.view()
        assert view.seat == state.current_player() and len(view.legal_moves()) == len(state.legal_actions())
        if "arena" in name:
            state.apply_action(arena.policy("random").choose(view, seed=rng.randrange(99)))
        else:
            assert view.observation().tolist() == state.observation_tensor()
            state.apply_action(bb.policy("greedy").choose(view, seed=1).index)
    assert state.view(1).is_over and state.view(1).seat == 1


def test_no_view_shows_a_card_that_chance_has_not_drawn():
    with pytest.raises(ValueError, match="until chance has drawn"):
        pyspiel.load_game("beasty_bar").new_initial_state().view()


@pytest.mark.parametrize("method", ["apply_action", "apply_action_with_legality_check", "child"])
@pytest.mark.parametrize("history", [[], [6, 7, 8, 9] * 2])
def test_a_species_is_not_an_action(method, history):
    state = pyspiel.load_game("beasty_bar").new_initial_state()
    for action in history:
        state.apply_action(action)
    with pytest.raises(bb.IllegalMoveError, match=r"Species\.ZEBRA"):
        getattr(state, method)(bb.Species.ZEBRA)
    assert state.history() == history
    getattr(state, method)(6)
