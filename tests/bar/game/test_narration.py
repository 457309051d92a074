from beastbar.bar.game import narration
from support import random_game


def test_a_tie_break_is_spelled_out():
    games = (random_game(seed=seed) for seed in range(99))
    game = next(game for game in games if len(set(game.scores)) == len(game.winners) == 1)
    sums = [sum(13 - card.species for card in game.bar if card.owner == seat) for seat in range(2)]
    assert narration.ending(game, "ab").endswith(f"a {sums[0]}, b {sums[1]}.")
