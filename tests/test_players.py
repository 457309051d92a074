import pytest

import beastbar as bb
from beastbar.bar.game import encoding
from beastbar.bar.policies import training
from beastbar.bar.policies.weights import SHIPPED
from beastcore.bar import playouts
from beastcore.bar.players.learned import Learned
from beastcore.bar.players.player import Random
from beastcore.bar.tallies import tally
from beastcore.support.halt import Halt
from support import RULES, interrupted, on_reference, random_game, share

PLAYERS = ["random", "greedy", "prefer:order=seal", "learned", "search", "ismcts:iterations=200", "expert"]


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
def test_the_solver_agrees_with_itself_where_its_table_is_busy(rules):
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


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_the_expert_plays_whole_games_under_any_rules(rules):
    for lineup in (["expert", "learned"], ["expert", "random", "greedy", "learned"]):
        results = [bb.simulate(lineup, games=3, seed=2, rules=rules, threads=threads) for threads in (1, 2)]
        assert results[0] == results[1] and on_reference(results[0].game(2)).is_over


@pytest.mark.parametrize("rules", RULES[:2], ids=str)
def test_the_ladder_is_in_order(rules):
    def score(lineup, games):
        return bb.simulate(lineup, games=games, seed=1, rules=rules).win_share[0]

    assert score(["learned", "greedy"], 20_000).low > 0.78
    assert score(["learned", "greedy", "greedy"], 5000).low > 0.6
    assert score(["learned", "greedy", "greedy", "greedy"], 5000).low > 0.5
    for spec in ("search:worlds=8", "ismcts:iterations=200"):
        assert score([spec, "greedy"], 200).low > 0.75


@pytest.mark.parametrize(("others", "least"), [("greedy", 0.7), ("learned", 0.38)])
@pytest.mark.slow
def test_the_expert_tops_the_ladder_among_players_of_either_style(others, least):
    assert bb.compare("expert", others, players=4, deals=12, seed=1).score.mean > least


def possible_shares(game, move, seat):
    game.play(move)
    found = {share(game, seat)} if game.is_over else set()
    for reply in game.legal_moves():
        found |= possible_shares(game, reply, seat)
    game.undo()
    return found


@pytest.mark.parametrize("players", [3, 4])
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
def test_advice_on_the_first_move_is_near_an_even_share(players):
    best = [bb.advise(bb.Game(players, seed=seed).view(0), seed=1)[0].win_share.mean for seed in range(6)]
    assert sum(best) / len(best) == pytest.approx(1 / players, abs=0.06)


@pytest.mark.parametrize("players", [2, 4])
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


@pytest.mark.parametrize(
    "call",
    [
        "bb.policy('search:worlds=1M,depth=48').choose(view)",
        "[bb.policy('ismcts:iterations=2M').choose(view) for _ in range(99)]",
        "bb.simulate(['expert:effort=10k'] * 2, games=100, threads=2)",
        "bb.advise(view, effort=10_000)",
        "bb.advise(bb.Game(4).view(0), effort=10_000)",
        "[bb.solve(bb.Game(rules=bb.Rules(hand_size=12)), budget=10**12) for _ in range(99)]",
    ],
)
def test_ctrl_c_stops_a_search(call):
    run = interrupted(f"view = bb.Game(seed=1).view(0); print(); {call}")
    assert run.stderr.strip().endswith("KeyboardInterrupt")


def test_training_learns_and_repeats():
    first, second = (training.train("count", 2, steps=120) for _ in range(2))
    assert (first.rows == second.rows).all() and SHIPPED.stat().st_size < 2_000_000
    outcomes = tally.Outcomes()
    sitting = playouts.Sitting(encoding.setup(bb.Rules(), 2), [Learned(first), Random()])
    playouts.play((sitting,), (outcomes,), 1, None, 0, 1000, Halt())
    assert outcomes.arrays["winners"][:, 0b01].sum() > 900
