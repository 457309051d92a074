"""Are the chances that `advise` gives honest? Run: python benches/calibration.py [NAME ...]

`strong` plays whole games. At two random turns of each, the chance given for the move that was played is set
against how the game ended for its player. Under the usual rules, half of the games have each scoring.
"""

import random
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import fmean

import beastbar as bb
from beastbar.stats.estimates import share_of

SEEDS = range(10_000, 10_200)
USUAL = (bb.Rules(), bb.Rules(scoring="points"))
CASES = {
    "two": (2, USUAL),
    "three": (3, USUAL),
    "four": (4, USUAL),
    "short-queue": (2, [bb.Rules(queue_size=4, admit=1)]),
}


def called_and_won(players, all_rules, seed):
    rules = all_rules[seed % len(all_rules)]
    game = bb.simulate(["strong"] * players, games=1, seed=seed, rules=rules, threads=1).game(0)
    winners, turns = game.winners, random.Random(seed).sample(range(len(game.history)), 2)
    pairs = []
    while game.history:
        move = game.undo()
        if len(game.history) in turns:
            ranking = bb.advise(game.view(game.to_move), seed=seed)
            chance = next(option.win_share.mean for option in ranking if option.move == move)
            pairs.append((chance, (game.to_move in winners) / len(winners)))
    return pairs


if __name__ == "__main__":
    for name in sys.argv[1:] or CASES:
        with ThreadPoolExecutor() as pool:
            pairs = [pair for game in pool.map(partial(called_and_won, *CASES[name]), SEEDS) for pair in game]
        print(name)
        for third in range(3):
            if group := [(chance, won) for chance, won in pairs if min(int(3 * chance), 2) == third]:
                called, won = fmean(chance for chance, _ in group), share_of((won, 1) for _, won in group)
                print(f"{len(group):5} positions called {called:.1%} won {won:.1%}", flush=True)
