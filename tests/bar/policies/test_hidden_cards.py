import pytest

import beastbar as bb
from support import RULES, random_game

PLAYERS = ["random", "greedy", "prefer:order=seal", "learned", "search", "ismcts:iterations=200", "expert"]


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("spec", PLAYERS)
def test_no_player_sees_hidden_cards(spec, players):
    policy = bb.policy(spec)
    for moves in range(0, 12 * players - 5, 3):
        game = random_game(moves, seed=moves, players=players, rules=RULES[moves % len(RULES)])
        view = game.view(game.to_move)
        chosen = {policy.choose(view.sample(seed).view(view.seat), seed=9) for seed in range(2)}
        assert chosen == {policy.choose(view, seed=9)} and chosen <= set(view.legal_moves())


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_simulated_seat_sees_what_a_view_shows(players):
    result = bb.simulate(["learned"] * players, games=12, seed=1)
    for game in map(result.game, range(12)):
        while game.history:
            move = game.undo()
            assert bb.policy("learned").choose(game.view(game.to_move)) == move
