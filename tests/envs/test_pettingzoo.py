"""PettingZoo's own conformance tests, and the faults that they do not look for."""

import functools
import pickle

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

import beastbar as bb
from beastbar import arena
from beastbar.envs.pettingzoo import beast_arena, beasty_bar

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
    cards, chips = beasty_bar(rules=bb.Rules(hand_size=7)), beast_arena(rules=arena.Rules(ante=3))
    cards.reset(seed=1), chips.reset(seed=1)
    assert (cards.last()[0]["observation"][:12] == 1).sum() == 7
    assert chips.last()[0]["observation"][2] == 6


def test_a_built_in_player_plays_beasty_bar_from_the_view():
    env, game = beasty_bar(players=3), bb.Game(3, seed=5)
    env.reset(seed=5)
    while not game.is_over:
        assert env.view() == game.view(game.to_move) and env.view("player_2") == game.view(2)
        move = bb.policy("greedy").choose(env.view(), seed=1)
        env.step(move.index), game.play(move)
    assert all(env.terminations.values())
    with pytest.raises(ValueError, match="player_0, player_1, player_2, not 'player_3'"):
        env.view("player_3")


def test_a_built_in_player_plays_beast_arena_from_the_view():
    env = beast_arena(players=3)
    for seed in range(6):
        env.reset(seed=seed)
        while not env.view().is_over:
            env.step(arena.policy("random").choose(env.view(), seed=seed))
        assert env.rewards["player_1"] == env.view("player_1").purses[1] - 100


def test_a_bluff_is_a_raise_and_no_move_is_taken_for_another():
    env = beast_arena()
    env.reset(seed=1)
    env.step(0), env.step(0)
    for text in ("raise:0", "raise:1", "verdict:0", "verdict:1", "verdict:3", "roll", "raise:5"):
        with pytest.raises(bb.IllegalMoveError):
            env.step(arena.Move.parse(text))
    env.step(arena.Move("bluff", 3))
    assert env.view().stake == 3


@pytest.mark.parametrize("action", [bb.Species.ZEBRA, True])
def test_what_only_looks_like_an_index_is_refused(action):
    env = beasty_bar(rules=bb.Rules(hand_size=12))
    env.reset(seed=1)
    with pytest.raises(bb.IllegalMoveError, match="an action is an index"):
        env.step(action)
    assert env.view().history == ()
