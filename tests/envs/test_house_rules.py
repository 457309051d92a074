import gymnasium
import numpy as np
import pyspiel
from pettingzoo.test import api_test

import beastbar.envs.gymnasium
import beastbar.envs.openspiel  # noqa: F401 (both register their games)
from beastbar.envs.pettingzoo import beasty_bar
from support import RULES


def test_observations_lie_in_their_spaces():
    for env in (
        gymnasium.make("beastbar/BeastyBar-v0", rules=RULES[-1]),
        gymnasium.make_vec("beastbar/BeastyBar-v0", 3, rules=RULES[-1]),
    ):
        observation, _ = env.reset(seed=1)
        assert env.observation_space.contains(observation) and np.max(observation) == 8
    api_test(beasty_bar(rules=RULES[-1]), num_cycles=50)


def test_openspiel_plays_them():
    game = pyspiel.load_game(
        "beasty_bar(species=lion+seal+parrot+zebra+hippo,set_aside=1,queue_size=3,admit=1)"
    )
    assert game.max_game_length() == 8
    pyspiel.random_sim_test(game, num_sims=5, serialize=False, verbose=False)
