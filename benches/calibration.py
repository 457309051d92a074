"""Are the chances that `advise` gives honest? Run: python benches/calibration.py [PLAYERS]

Experts play whole games, half under each scoring. At two random turns of each, the chance given for the move
that was played is set against how the game ended for its player.
"""

import random
import sys
from concurrent.futures import ThreadPoolExecutor
from statistics import fmean

import beastbar as bb
from beastbar.stats.estimates import share_of

SEEDS = range(10_000, 11_000)


def called_and_won(players, seed):
    rules = bb.Rules(scoring=("count", "points")[seed % 2])
    game = bb.simulate(["expert"] * players, games=1, seed=seed, rules=rules, threads=1).game(0)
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
    players = int(sys.argv[1]) if sys.argv[1:] else 2
    with ThreadPoolExecutor() as pool:
        pairs = [
            pair for game in pool.map(lambda seed: called_and_won(players, seed), SEEDS) for pair in game
        ]
    for fifth in range(5):
        group = [(chance, won) for chance, won in pairs if min(int(5 * chance), 4) == fifth]
        called, won = fmean(chance for chance, _ in group), share_of((won, 1) for _, won in group)
        print(f"{len(group):5} positions called {called:.1%} won {won:.1%}")
