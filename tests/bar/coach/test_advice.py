import pytest

import beastbar as bb
from beastbar.bar.coach.share_limits import share_limits
from support import RULES, on_reference, random_game, share


def possible_shares(game, move, seat):
    game.play(move)
    found = {share(game, seat)} if game.is_over else set()
    for reply in game.legal_moves():
        found |= possible_shares(game, reply, seat)
    game.undo()
    return found


@pytest.mark.parametrize("players", [3, 4])
@pytest.mark.heavy
def test_chances_among_many_lie_between_the_endings_that_can_come(players):
    settled = set()
    for seed in range(30):
        game = random_game(11 * players - 1, seed=seed, players=players, rules=RULES[1])
        if game.is_over:
            continue
        for option in bb.advise(game.view(game.to_move), seed=1):
            shares = possible_shares(on_reference(game), option.move, game.to_move)
            assert min(shares) - 1e-6 <= option.win_share.mean <= max(shares) + 1e-6
            settled |= shares if len(shares) == 1 and not option.exact else set()
    assert settled >= {0, 0.5, 1}


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.slow
def test_advice_on_the_first_move_is_near_an_even_share(players):
    best = [bb.advise(bb.Game(players, seed=seed).view(0), seed=1)[0].win_share.mean for seed in range(6)]
    assert sum(best) / len(best) == pytest.approx(1 / players, abs=0.06)


@pytest.mark.parametrize(
    ("players", "rules"), [(2, bb.Rules(queue_size=4, admit=1)), (3, bb.Rules())], ids=str
)
@pytest.mark.slow
def test_advice_calls_the_shares_that_rollouts_win(players, rules):
    """A search called this zebra nine points too high under the short queue."""
    view = bb.View.at_start(players=players, hand=["lion", "parrot", "seal", "zebra"], rules=rules)
    won = bb.rollouts(view, games=8000, seed=1).win_share
    for option in bb.advise(view, seed=1):
        assert option.win_share.mean == pytest.approx(won[option.move].mean, abs=0.03)


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.heavy
def test_advice_ranks_every_move(players):
    game = random_game(9, seed=4, players=players)
    view = game.view(game.to_move)
    ranking = bb.advise(view, seed=1)
    shares = [option.win_share for option in ranking]
    assert sorted(option.move for option in ranking) == list(view.legal_moves())
    assert [share.mean for share in shares] == sorted((share.mean for share in shares), reverse=True)
    assert all(0 <= s.low <= s.mean <= s.high <= 1 and s.low < s.high for s in shares)
    assert ranking == bb.advise(view.sample(5).view(view.seat), seed=1) and not ranking[0].exact
    with pytest.raises(ValueError, match="turn"):
        bb.advise(game.view(0))


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("moves", [0, 9])
def test_with_no_points_every_move_is_a_sure_tie(players, moves):
    game = random_game(moves, players=players, rules=RULES[4])
    tie = bb.Estimate(1 / players, 1 / players, 1 / players)
    assert {(option.win_share, option.exact) for option in bb.advise(game.view(game.to_move))} == {
        (tie, True)
    }


@pytest.mark.parametrize(
    ("players", "admitted", "drained", "least", "most"),
    [
        (2, [], [0, 1], 1 / 2, 1 / 2),
        (2, [0], [1], 1, 1),
        (2, [], [1], 1 / 2, 1),
        (2, [1], [], 0, 1 / 2),
        (3, [0, 2], [1], 1 / 2, 1 / 2),
        (3, [0], [], 1 / 3, 1),
        (4, [3], [0], 0, 0),
        (4, [], [0], 0, 1 / 4),
    ],
)
@pytest.mark.heavy
def test_advice_stays_within_what_the_lions_can_still_do(players, admitted, drained, least, most):
    bar, drain = [("lion", seat) for seat in admitted], [("lion", seat) for seat in drained]
    for seat in range(players):  # each has played three cards, and the door has opened once
        drain += [("skunk", seat)] * (seat not in admitted + drained) + [("seal", seat), ("snake", seat)]
    while len(bar) < 2:
        bar.append(drain.pop())
    view = bb.View.from_position(
        players=players,
        hand=["zebra", "monkey", "hippo", "giraffe"],
        queue=[drain.pop()],
        bar=bar,
        drain=drain,
        rules=bb.Rules(scoring=dict.fromkeys(bb.Species, 0) | {bb.Species.LION: 5}),
    )
    for option in bb.advise(view, seed=1):
        assert least <= option.win_share.low <= option.win_share.mean <= option.win_share.high <= most
        assert option.exact == (least == most)


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("players", [2, 3, 4])
def test_no_game_ends_outside_the_limits_of_an_earlier_position(players, rules):
    for seed in range(8):
        game = random_game(seed=seed, players=players, rules=rules)
        seat = seed % players
        won = share(game, seat)
        assert share_limits(game.view(seat)) == (won, won)
        while game.history:
            game.undo()
            least, most = share_limits(game.view(seat))
            assert least <= won <= most
