import pytest

import beastbar as bb
from support import RULES, on_reference, random_game, share


def minimax(game):
    """Plain minimax on the reference: the mover's share."""
    return max(value_of(game, move) for move in game.legal_moves())


def value_of(game, move):
    seat = game.to_move
    game.play(move)
    value = share(game, seat) if game.is_over else 1 - minimax(game)
    game.undo()
    return value


def endings(cards_left, count, rules):
    games = (random_game(24 - cards_left, seed=seed, first=seed % 2, rules=rules) for seed in range(count))
    return [game for game in games if not game.is_over]


@pytest.mark.parametrize("rules", RULES[:3], ids=str)
def test_the_solver_equals_minimax_on_the_reference(rules):
    for game in endings(4, 30, rules) + endings(6, 15, rules) + endings(8, 2, rules):
        solution, plain = bb.solve(game), on_reference(game)
        assert solution.value == minimax(plain) == value_of(plain, solution.move)


@pytest.mark.parametrize("rules", RULES[:2], ids=str)
def test_the_solver_agrees_with_itself_where_its_memo_is_busy(rules):
    def after(game, move):
        child = game.copy()
        child.play(move)
        return 1 - bb.solve(child).value

    values = set()
    for game in endings(16, 40, rules):
        solution = bb.solve(game)
        assert solution.value == after(game, solution.move) == max(after(game, m) for m in game.legal_moves())
        values.add(solution.value)
    assert values >= {0, 1}


def test_the_solver_refuses_what_it_cannot_do():
    with pytest.raises(ValueError, match="budget of 1,000 positions"):
        bb.solve(bb.Game(seed=1), budget=1000)
    with pytest.raises(ValueError, match="two players"):
        bb.solve(bb.Game(3))
    with pytest.raises(ValueError, match="game is over"):
        bb.solve(random_game())


@pytest.mark.parametrize(("hand_size", "cards_left"), [(4, 9), (4, 8), (6, 12), (12, 12)])
def test_the_expert_is_perfect_once_nothing_is_hidden(hand_size, cards_left):
    for game in endings(cards_left, 40, bb.Rules(scoring="points", hand_size=hand_size)):
        view, value = game.view(game.to_move), bb.solve(game).value
        ranking = bb.advise(view)
        assert all(option.exact for option in ranking) and ranking[0].win_share == bb.Estimate(
            value, value, value
        )
        game.play(bb.policy("expert").choose(view))
        assert 1 - bb.solve(game).value == value
