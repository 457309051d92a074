from beastbar.bar.notation import narration
from support import random_game


def test_a_tie_break_is_spelled_out():
    games = (random_game(seed=seed) for seed in range(99))
    game = next(game for game in games if len(set(game.scores)) == len(game.winners) == 1)
    sums = [sum(13 - card.species for card in game.bar if card.owner == seat) for seat in range(2)]
    names = ["you" if seat in game.winners else "blue" for seat in range(2)]
    words = f"Two guests each. Weaker animals break the tie, so you win, {max(sums)} to {min(sums)}."
    assert narration.ending(game, names).startswith(words)


def test_a_clear_win_gives_the_scores():
    games = (random_game(seed=seed) for seed in range(99))
    game = next(game for game in games if len(set(game.scores)) == 2)
    words = f"{'ab'[game.winners[0]]} wins with {max(game.scores)} guests to {min(game.scores)}."
    assert narration.ending(game, "ab").startswith(words)


def test_a_game_that_ends_with_cards_in_hand_says_why():
    games = [random_game(seed=seed) for seed in range(30)]
    early = [len(game.history) < 24 for game in games]
    assert set(early) == {False, True}
    assert ["Too few cards are left" in narration.ending(game, "ab") for game in games] == early
