from collections import Counter

import pytest
from scipy import stats

import beastbar as bb
from support import RULES, random_game


@pytest.mark.heavy
def test_random_is_uniform_over_moves_not_cards():
    view = bb.View.from_position(hand=[2, 3, 5, 12], queue=[(2, 1), (6, 0), (3, 1)])
    chosen = Counter(bb.policy("random").choose(view, seed=seed) for seed in range(3000))
    assert set(chosen) == set(view.legal_moves()) and stats.chisquare(list(chosen.values())).pvalue > 0.001


@pytest.mark.parametrize("players", [2, 4])
def test_greedy_takes_the_best_weighted_queue(players):
    def value(view, move):
        turn = view.preview(move)
        weighted = [
            *((100, card) for card in turn.admitted),
            *zip((60, 45, 25, 10), turn.queue, strict=False),
        ]
        sign = [players - 1 if seat == view.seat else -1 for seat in range(players)]
        return sum(weight * sign[card.owner] * RULES[2].scoring[card.species] for weight, card in weighted)

    for seed in range(200):
        game = random_game(seed % 19, seed=seed, players=players, rules=bb.Rules(scoring=RULES[2].scoring))
        view = game.view(game.to_move)
        best = max(value(view, move) for move in view.legal_moves())
        assert value(view, bb.policy("greedy").choose(view, seed=seed)) == best


def test_prefer_plays_the_first_of_its_order_that_it_holds():
    view = bb.View.from_position(hand=["lion", "parrot", "seal", "skunk"])
    assert str(bb.policy("prefer:order=zebra+seal+lion").choose(view)) == "seal"
    assert {bb.policy("prefer:order=zebra").choose(view, seed=seed) for seed in range(60)} == set(
        view.legal_moves()
    )
