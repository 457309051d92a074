"""Makes the table in beastbar/bar/coach/calibration.py. Run: python benches/fit_calibration.py

`strong` plays whole games, for each size of network. At every third turn, what the search finds for the move
that was played is set against how the game ended for its player. The table is the rising broken line from
(0, 0) to (1, 1) that fits those pairs best. benches/calibration.py checks it on other games.
"""

import itertools
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
from scipy.optimize import nnls

import beastbar as bb
from beastbar.bar.coach.calibration import FOUND
from beastbar.bar.game.state import final_shares, packed_to_move
from beastbar.bar.policies.built_in import expert
from beastcore.bar.players.expert import insight

RULES = {
    "large": [bb.Rules(), bb.Rules(scoring="points")],
    "small": [
        bb.Rules(queue_size=4),
        bb.Rules(scoring="points", hand_size=3),
        bb.Rules(admit=1, hand_size=5),
    ],
}
GAMES = {2: 3000, 3: 1200, 4: 900}  # by players; game k has seed k
WORLDS = 100
PINNED = 1000  # the weight that holds the line's end at 1


def found_and_won(size, players, seed):
    rules = RULES[size][seed % len(RULES[size])]
    game = bb.simulate(["strong"] * players, games=1, seed=seed, rules=rules, threads=1).game(0)
    shares, pairs = final_shares(game), []
    while game.history:
        move = game.undo()
        if (len(game.history) + seed) % 3 == 0:
            packed = packed_to_move(game.view(game.to_move))
            appraisal = insight.appraise(expert(packed.setup), packed, seed, WORLDS)[move.index]
            pairs.append((appraisal.total / WORLDS, shares[game.to_move]))
    return pairs


def fitted(found, won):
    """The line's height at each of FOUND. Each segment's rise is an unknown that may not be negative."""
    climbed = ((found[:, None] - FOUND[:-1]) / np.diff(FOUND)).clip(0, 1)
    rises, _ = nnls(np.vstack([climbed, np.full(len(FOUND) - 1, PINNED)]), np.append(won, PINNED))
    return np.concatenate([[0], rises.cumsum() / rises.sum()])


if __name__ == "__main__":
    for size, (players, games) in itertools.product(RULES, GAMES.items()):
        with ThreadPoolExecutor() as pool:
            played = pool.map(partial(found_and_won, size, players), range(games))
            found, won = np.array([pair for pairs in played for pair in pairs]).T
        print((size, players), [round(share, 3) for share in fitted(found, won).tolist()], flush=True)
