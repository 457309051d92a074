"""Are the chances that `advise` gives honest? Run: python benches/calibration.py [GAMES]

Experts play whole games. At two random turns of each, the chance given for the move that was played is set
against how the game ended for its player.
"""

import random
import sys

import beastbar as bb
from beastbar.common.estimates import share_of


def observations(games):
    rng = random.Random(0)
    for seed in range(10_000, 10_000 + games):
        game = bb.simulate(["expert"] * 2, games=1, seed=seed, threads=1).game(0)
        winners, turns = game.winners, rng.sample(range(len(game.history)), 2)
        while game.history:
            move = game.undo()
            if len(game.history) in turns:
                ranking = bb.advise(game.view(game.to_move), seed=seed)
                chance = next(option.win_share.mean for option in ranking if option.move == move)
                yield chance, (game.to_move in winners) / len(winners)


if __name__ == "__main__":
    pairs = list(observations(int(sys.argv[1]) if sys.argv[1:] else 1000))
    for fifth in range(5):
        group = [(chance, won) for chance, won in pairs if min(int(5 * chance), 4) == fifth]
        called = sum(chance for chance, _ in group) / len(group)
        print(
            f"{len(group):5} positions called {called:.1%} won {share_of((won, 1) for _, won in group):.1%}"
        )
