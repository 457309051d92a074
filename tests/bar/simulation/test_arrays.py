import numpy as np
import pytest

import beastbar as bb
from support import RULES, share, starts


def expected_arrays(game):
    turns, moves = 12 * game.players, game.history
    expected = {
        "first": game.first,
        "turns": len(moves),
        "scores": game.scores,
        "win_share": np.float32([share(game, seat) for seat in range(game.players)]),
        "decks": game.decks,
        "moves": [move.index for move in moves] + [-1] * (turns - len(moves)),
        "queues": np.zeros((turns, 4)),
        "owners": np.full((turns, 4), -1),
        "in_bar": [
            [bb.Card(species, seat) in game.bar for species in bb.Species] for seat in range(game.players)
        ],
    }
    for turn in reversed(range(len(moves))):
        game.undo()
        for place, card in enumerate(game.queue):
            expected["queues"][turn, place], expected["owners"][turn, place] = card.species, card.owner
    return expected


@pytest.mark.parametrize("kind", [None, *starts(2)])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_arrays_hold_the_run_s_games(players, kind):
    rules = RULES[players - 2]
    result = bb.simulate(
        ["random"] * players, games=2100, seed=1, rules=rules, start=starts(players, rules).get(kind)
    )
    arrays = result.arrays()
    assert arrays["scores"].mean(axis=0) == pytest.approx([each.mean for each in result.mean_score])
    assert max(array.itemsize for name, array in arrays.items() if name != "win_share") <= 2
    for index in range(0, 2100, 97):
        expected = expected_arrays(result.game(index))
        assert list(arrays) == list(expected)
        for name, array in arrays.items():
            np.testing.assert_array_equal(array[index], expected[name], name)


@pytest.mark.parametrize("games", [range(0), range(1000, 1100), range(2999, 3000)])
def test_a_part_is_that_part_of_the_whole_even_with_a_batch_policy(games):
    noisy = bb.BatchPolicy(lambda observations, masks, rng: (masks * rng.random(masks.shape)).argmax(axis=1))
    result = bb.simulate([noisy, "random"], games=3000, seed=1)
    whole, part = result.arrays("moves", "win_share"), result.arrays("moves", "win_share", games=games)
    assert whole["win_share"][:, 0].mean() == pytest.approx(result.win_share[0].mean)
    for name in whole:
        np.testing.assert_array_equal(part[name], whole[name][games.start : games.stop])


@pytest.mark.slow
def test_a_bad_request_is_refused_at_once():
    result = bb.simulate(["random"] * 2, games=10_000_000)
    with pytest.raises(ValueError, match=r"take them in parts, as with games=range\(0, 7"):
        result.arrays()
    with pytest.raises(ValueError, match="did you mean 'scores'"):
        result.arrays("score")
    with pytest.raises(ValueError, match="games must be a range"):
        result.arrays("scores", games=range(5, 10**8))
