"""Are the chances that `likely_cards` gives honest? Run: python benches/likely_cards.py

At every turn of some games, the chance given for each unplayed card of the next seat is set against its hand.
The Brier score is the mean squared error, so lower is better.
"""

import sys

import numpy as np

import beastbar as bb

GAMES = 300


def called_and_held(policy, players, games=GAMES):
    """Rows of: the chance given, that of the uniform guess, and whether the card was held."""
    rows = []
    for seed in range(games):
        rules = bb.Rules(scoring=("count", "points")[seed % 2])
        game = bb.simulate([policy] * players, games=1, seed=seed, rules=rules, threads=1).game(0)
        while len(game.history) > players:
            game.undo()
            view, other = game.view(game.to_move), (game.to_move + 1) % players
            hand, unplayed = game.hand(other), view.unplayed(other)
            if len(hand) < len(unplayed):
                chances = bb.likely_cards(view)[other]
                rows += [(chances[card], len(hand) / len(unplayed), card in hand) for card in unplayed]
    return np.array(rows).T


if __name__ == "__main__":
    for policy, players in (("strong", 2), ("strong", 4), ("greedy", 2), ("random", 2)):
        called, uniform, held = called_and_held(policy, players, *map(int, sys.argv[1:]))
        scores = (np.mean((guess - held) ** 2) for guess in (called, uniform))
        print("{}, {} players: Brier score {:.3f}, and {:.3f} for the guess".format(policy, players, *scores))
        for fifth in range(5):
            if (group := np.minimum((5 * called).astype(int), 4) == fifth).any():
                said, found = called[group].mean(), held[group].mean()
                print(f"{group.sum():8} cards called {said:.1%} were held {found:.1%}")
