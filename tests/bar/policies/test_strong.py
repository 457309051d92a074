import functools
from fractions import Fraction

import numpy as np
import pytest

import beastbar as bb
from support import RULES, on_reference, random_game, share


def positions(players, cards_left, count, rules=None):
    for seed in range(count):
        game = random_game(12 * players - cards_left, seed=seed, players=players, rules=rules)
        if not game.is_over:
            yield game


def value_after(game, move):
    seat, later = game.to_move, game.copy()
    later.play(move)
    return share(later, seat) if later.is_over else 1 - bb.solve(later).value


@pytest.mark.parametrize("scoring", ["count", "points"])
@pytest.mark.parametrize("cards_left", [8, 7, 6, 3])
def test_the_ending_of_a_duel_is_perfect(scoring, cards_left):
    for game in positions(2, cards_left, 150, bb.Rules(scoring=scoring)):
        move = bb.policy("strong").choose(game.view(game.to_move), seed=1)
        assert value_after(game, move) == bb.solve(game).value


def test_at_the_deepest_card_of_a_duel_it_solves_half_the_time():
    solved, misled, played = 0, 0, bb.simulate(["learned"] * 2, games=300, seed=1)
    for index in range(played.games):
        game = played.game(index)
        while len(game.history) > 15:
            game.undo()
        view, best = game.view(game.to_move), bb.solve(game).value
        for seed in range(10 * index, 10 * index + 10):
            if value_after(game, bb.policy("strong:ending=0").choose(view, seed=seed)) < best:
                misled += 1
                solved += value_after(game, bb.policy("strong").choose(view, seed=seed)) == best
    assert misled > 100 and solved / misled == pytest.approx(0.5, abs=0.1)


@pytest.mark.parametrize(
    ("players", "rules", "deepest"),
    [
        (2, bb.Rules(), 9),
        pytest.param(3, bb.Rules(), 8, marks=pytest.mark.slow),
        pytest.param(4, bb.Rules(), 8, marks=pytest.mark.slow),
        pytest.param(2, bb.Rules(queue_size=4, admit=1), 9, marks=pytest.mark.slow),
        pytest.param(3, bb.Rules(scoring="points", hand_size=2), 7, marks=pytest.mark.slow),
    ],
    ids=str,
)
@pytest.mark.heavy
def test_no_seat_gains_from_the_card_at_which_solving_starts(players, rules, deepest, tmp_path):
    """With a fixed card these shares differed by six to ten points."""
    weights = ""
    if rules != bb.Rules():  # the tests' own networks for house rules are hardly trained
        bb.train(rules, players=players, games=1_000_000, seed=1).save(tmp_path / "fitted.npz")
        weights = f",weights={tmp_path / 'fitted.npz'}"
    lineups = [[f"strong:ending={deepest - less}{weights}"] * players for less in range(3)]
    results = [bb.simulate(lineup, games=50_000, seed=1, rules=rules) for lineup in lineups]
    shares = np.array([[share.mean for share in result.win_share_by_turn_order] for result in results])
    assert 0 < np.ptp(shares, axis=0).max() <= 0.012


def test_an_ending_that_is_too_deep_is_refused_and_one_that_is_still_hidden_is_noted():
    for text in ("13", "-1", "deep", "7.5", ""):
        with pytest.raises(ValueError, match="ending must be a whole number from 0 to 12"):
            bb.policy(f"strong:ending={text}")
    with pytest.raises(ValueError, match="among 3 players, ending must be from 0 to 10, not 11"):
        bb.simulate(["strong:ending=11"] * 3, games=1)
    asked, usual = (bb.simulate([spec] * 2, games=200, seed=1) for spec in ("strong:ending=12", "strong"))
    assert asked.win_share == usual.win_share and "no more than 9 cards" in asked.notes[0]


@pytest.mark.parametrize("policy", ["strong", "strategy: card != lion; strong"])
def test_both_sides_of_a_balance_study_solve_alike(policy):
    points, advanced = bb.Rules(scoring="points"), bb.Rules(scoring="points", set_aside=4)
    study = bb.balance_study(policy, games=500, rules=points, versus=advanced, seed=1)
    assert "plays as with ending=0" in study.notes[0]
    assert study.base != bb.balance_study(policy, games=500, rules=points, seed=1).base
    if policy == "strong":  # a strategy's last line takes no options
        assert study.base == bb.balance_study("strong:ending=0", games=500, rules=points, seed=1).base


def shares_after(game, move):
    """Each seat plays for its own share, and makes equally good moves that differ equally often."""
    game = game.copy()
    game.play(move)
    if game.is_over:
        return [Fraction(seat in game.winners, len(game.winners)) for seat in range(game.players)]
    turns = [game.copy().play(each) for each in game.legal_moves()]
    distinct = {(turn.move.species, turn.queue, turn.admitted): turn.move for turn in turns}
    found = [shares_after(game, each) for each in distinct.values()]
    best = [each for each in found if each[game.to_move] == max(each[game.to_move] for each in found)]
    return [sum(each) / len(best) for each in zip(*best, strict=True)]


@pytest.mark.parametrize(("players", "cards_left"), [(3, 6), (4, 7)])
def test_among_more_the_ending_is_the_best_against_seats_that_play_for_themselves(players, cards_left):
    for game in positions(players, cards_left, 25, bb.Rules(scoring="points")):
        plain, seat = on_reference(game), game.to_move
        shares = {move: shares_after(plain, move)[seat] for move in game.legal_moves()}
        assert shares[bb.policy("strong:ending=10").choose(game.view(seat))] >= max(shares.values()) - 0.005


@pytest.mark.parametrize("rules", RULES, ids=str)
@pytest.mark.parametrize("players", [2, 3, 4])
def test_in_a_run_it_plays_a_move_that_it_would_play_from_the_view_alone(kernel, players, rules):
    """A view holds no hidden card, and the proofs that a block keeps must change nothing."""
    result, strong = bb.simulate(["strong"] * players, games=300, seed=1, rules=rules), bb.policy("strong")
    recorded = result.arrays("moves")["moves"]
    for index in (0, 151, 299):
        game = result.game(index)
        assert [move.index for move in game.history] == recorded[index, : len(game.history)].tolist()
        while game.history:
            move = game.undo()
            choose = functools.partial(strong.choose, game.view(game.to_move))
            assert any(choose(seed=seed) == move for seed in range(200))


def test_it_mixes_among_nearly_equal_moves_only():
    views = [game.view(game.to_move) for game in positions(2, 20, 200)]
    choices = [{bb.policy("strong").choose(view, seed=seed) for seed in range(16)} for view in views]
    assert 10 <= sum(len(moves) > 1 for moves in choices) <= 80


def test_its_chances_are_known_exactly():
    assert bb.exploitability("strong", from_turn=15, positions=5, seed=1).samples is None


@pytest.mark.parametrize(("players", "least"), [(2, 0.6), (3, 0.35), (4, 0.26)])
@pytest.mark.parametrize("scoring", ["count", "points"])
@pytest.mark.heavy
def test_it_beats_learned(players, least, scoring):
    match = bb.compare(
        "strong", "learned", players=players, deals=3000, seed=1, rules=bb.Rules(scoring=scoring)
    )
    assert match.score.mean > least
