"""Gymnasium's own conformance tests, and the faults that they do not look for."""

import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import beastbar as bb
import beastbar.envs.gymnasium
from support import any_move

ID = "beastbar/BeastyBar-v0"
each_mode = pytest.mark.parametrize("mode", ["vector_entry_point", "sync"])


def lowest(info):
    return info["action_mask"].argmax(axis=-1)


def an_illegal(info):
    return info["action_mask"].argmin(axis=-1)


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


@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
def test_rules_survive_a_seeded_reset(make):
    assert (make(ID, rules=bb.Rules(hand_size=7)).reset(seed=1)[0][..., :12] == 1).sum() == 7


@pytest.mark.filterwarnings("error")
def test_what_stable_baselines3_does_to_evaluate_an_agent_that_ignores_the_mask():
    # Its make_vec_env asks for pictures, and its evaluate_policy steps until enough episodes have ended.
    env = gymnasium.make(ID, render_mode="rgb_array")
    for seed in (0, None, None):
        env.reset(seed=seed)
        endings = [env.step(np.int64(17))[2:4] for _ in range(100)]
        assert endings == [(False, False)] * 99 + [(False, True)]
        assert env.render().shape == (288, 576, 3)


@each_mode
def test_only_illegal_actions_in_a_row_truncate(mode):
    envs = gymnasium.make_vec(ID, 2, vectorization_mode=mode)
    _, info = envs.reset(seed=1)
    for step in range(100):
        actions = [an_illegal(info)[0], lowest(info)[1] if step == 50 else an_illegal(info)[1]]
        before, rewards, terminated, truncated, info = envs.step(actions)
        assert truncated.tolist() == [step == 99, False] and not terminated.any() and not rewards.any()
    after, _, _, truncated, info = envs.step(an_illegal(info))
    assert (after != before).any(axis=1).tolist() == [True, False] and not truncated.any()
    assert info["illegal_action"].tolist() == info["_illegal_action"].tolist() == [False, True]


@each_mode
@pytest.mark.parametrize("limit", [3, 12, -1])
def test_the_vector_modes_end_episodes_alike(mode, limit):
    envs = gymnasium.make_vec(
        ID, 3, vectorization_mode=mode, max_episode_steps=limit, strict=True, disable_env_checker=True
    )
    _, info = envs.reset(seed=1)
    steps, ended, episodes = np.zeros(3, int), np.zeros(3, bool), 0
    for _ in range(30):
        seen, rewards, terminated, truncated, info = envs.step(
            np.where(ended, an_illegal(info), lowest(info))
        )
        steps = np.where(ended, 0, steps + 1)
        assert (truncated == (steps == limit)).all() and (steps <= 12).all()
        assert (info["action_mask"].all(axis=1) == terminated).all()
        assert (seen[ended, :12] <= 1).all() and not rewards[ended].any()
        ended = terminated | truncated
        episodes += ended.sum()
    assert episodes >= 6


@each_mode
def test_the_vector_modes_render_alike(mode, capsys):
    def frames(render_mode):
        envs = gymnasium.make_vec(ID, 2, vectorization_mode=mode, render_mode=render_mode)
        envs.reset(seed=1)
        return envs.render()

    assert [text[:6] for text in frames("ansi")] == ["seat 0"] * 2
    one, other = frames("rgb_array")
    assert one.dtype == np.uint8 and one.shape == other.shape and (one != other).any()
    assert frames("human") == (None, None) and capsys.readouterr().out.count("hand: ") == 4


def test_a_picture_shows_every_change_of_a_four_player_game():
    env = gymnasium.make(ID, players=4, render_mode="rgb_array")
    (_, info), pictures = env.reset(seed=1), set()
    steps = 0
    while not env.unwrapped.view().is_over:
        info, steps = env.step(lowest(info))[4], steps + 1
        pictures.add(env.render().tobytes())
    assert len(pictures) == steps > 10


@each_mode
@pytest.mark.parametrize("kind", [list, tuple])
def test_each_game_follows_its_own_seed(mode, kind):
    def play(seeds):
        envs = gymnasium.make_vec(ID, 3, vectorization_mode=mode)
        (_, info), record = envs.reset(seed=kind(seeds)), []
        for _ in range(20):
            seen, *_, info = envs.step(lowest(info))
            record.append(seen)
        return np.stack(record, axis=1).tolist()

    one, other = play([5, 6, 5]), play([6, None, 7])
    assert one[0] == one[2] != one[1] == other[0] != other[2]


def test_one_seed_gives_the_deals_of_a_batch():
    seen, _ = gymnasium.make_vec(ID, 4, first=0).reset(seed=np.int64(7))
    assert (seen == bb.Batch(4, seed=7, first=0).observe()).all()


@each_mode
@pytest.mark.parametrize("seed", [None, 9, [1, 2, 3]])
@pytest.mark.parametrize("steps", [5, 12])
def test_a_reset_mask_leaves_the_other_games_alone(mode, seed, steps):
    envs, twin = (gymnasium.make_vec(ID, 3, vectorization_mode=mode) for _ in range(2))
    (_, info), mask = envs.reset(seed=1), np.array([False, True, False])
    twin.reset(seed=1)
    for _ in range(steps):
        envs.step(lowest(info))
        before, *_, info = twin.step(lowest(info))
    after, new_info = envs.reset(seed=seed, options={"reset_mask": mask})
    assert (after[~mask] == before[~mask]).all() and (after[1, :12] <= 1).all()
    seen, _, _, _, last_info = envs.step(np.where(mask, lowest(new_info), lowest(info)))
    assert (seen[~mask] == twin.step(lowest(info))[0][~mask]).all()
    assert (seen[1, :12] > 1).sum() == 1 and not last_info["illegal_action"][1]


@pytest.mark.parametrize(
    "bad",
    [
        {"seed": [1, 2]},
        {"seed": [1, 2, -3]},
        {"seed": "abc"},
        {"options": {"reset_mask": [0, 1, 2]}},
        {"options": {"reset_mask": np.ones(2, bool)}},
    ],
)
def test_a_bad_reset_changes_nothing(bad):
    envs = gymnasium.make_vec(ID, 3)
    envs.reset(seed=1)
    before = envs.view(0)
    with pytest.raises(ValueError, match=r"seed|reset_mask"):
        envs.reset(**bad)
    assert envs.view(0) == before


def test_a_built_in_player_plays_from_the_view():
    env, total = gymnasium.make(ID), 0
    for seed in range(30):
        env.reset(seed=seed)
        while not (view := env.unwrapped.view()).is_over:
            total += env.step(bb.policy("learned").choose(view, seed=seed).index)[1]
    assert total >= 25


@pytest.mark.parametrize("options", [{}, {"players": 3, "max_episode_steps": 5}, {"players": 4, "first": 2}])
@pytest.mark.parametrize("seed", [1, [4, 5, 6]])
def test_a_view_is_always_of_the_game_that_was_observed(options, seed):
    envs = gymnasium.make_vec(ID, 3, **options)
    _, info = envs.reset(seed=seed)
    for step in range(32):
        seen, _, terminated, _, info = envs.step(lowest(info))
        if step == 11:
            envs = pickle.loads(pickle.dumps(envs))
            seen, info = envs.reset(options={"reset_mask": np.array([True, False, False])})
            terminated[0] = False
        views = [envs.view(index) for index in range(3)]
        assert [view.observation().tolist() for view in views] == seen.tolist()
        assert [view.is_over for view in views] == terminated.tolist()
    with pytest.raises(ValueError, match="index"):
        envs.view(3)


@each_mode
def test_a_species_is_not_an_action(mode):
    envs = gymnasium.make_vec(ID, 2, vectorization_mode=mode, rules=bb.Rules(hand_size=12))
    envs.reset(seed=1)
    with pytest.raises(ValueError, match=r"Move.parse\('zebra'\).index"):
        envs.step([bb.Species.ZEBRA, 0])
