import itertools
import json
from statistics import fmean

import pytest

import beastbar as bb
from support import RULES, command, on_reference, random_game, share


def expected_share(game, seat):
    """When all play at random from here on."""
    if game.is_over:
        return share(game, seat)
    return fmean(after(game, move, seat) for move in game.legal_moves())


def after(game, move, seat):
    game.play(move)
    value = expected_share(game, seat)
    game.undo()
    return value


def every_deal(game):
    """With hands of one, the seat to move sees all but the piles and the other hands."""
    view, orders = game.view(game.to_move), []
    for seat, deck in enumerate(game.decks):
        known = len(deck) - len(view.unplayed(seat)) + (seat == view.seat)
        orders.append([deck[:known] + rest for rest in itertools.permutations(deck[known:])])
    for decks in itertools.product(*orders):
        twin = bb.reference.Game(decks, first=game.first, rules=game.rules)
        for move in game.history:
            twin.play(move)
        yield twin


@pytest.mark.parametrize(("players", "left"), [(2, 5), (3, 6)])
def test_small_endings_equal_enumeration(players, left):
    open_cases = 0
    for seed in range(20):
        rules = bb.Rules(scoring="points", hand_size=1 + seed % 2)
        game = random_game(12 * players - left, seed=seed, players=players, first=seed % players, rules=rules)
        hidden = rules.hand_size == 1
        trial = bb.rollouts(game.view(game.to_move) if hidden else game, "random", games=40_000, seed=1)
        assert sorted(trial.win_share) == list(game.legal_moves())
        for move, estimate in trial.win_share.items():
            deals = every_deal(game) if hidden else [on_reference(game)]
            expected = fmean(after(deal, move, game.to_move) for deal in deals)
            assert estimate.mean == pytest.approx(expected, abs=0.01)
            open_cases += 0.05 < expected < 0.95
    assert open_cases > 3


def test_moves_meet_the_same_deals():
    game = random_game(6, seed=2, rules=RULES[1])
    view, chosen = game.view(0), bb.policy("learned").choose(game.view(0))
    trial = bb.rollouts(view, "learned", games=3000, seed=5)
    assert (
        trial.win_share[str(chosen)]
        == bb.simulate(["learned"] * 2, start=view, games=3000, seed=5).win_share[0]
    )
    best, *_, worst = trial.win_share
    gap = trial.difference(best, str(worst))
    assert trial.best == best and gap.mean == pytest.approx(
        trial.win_share[best].mean - trial.win_share[worst].mean
    )
    with pytest.raises(bb.IllegalMoveError):
        trial.difference(best, "chameleon")
    with pytest.raises(ValueError, match="seat 0's turn"):
        bb.rollouts(game.view(1))


def test_the_command_and_its_checkpoint(tmp_path):
    position = ("--order", "red,blue", "--me", "red", "--hand", "parrot seal skunk zebra")
    how = ("--policy", "greedy", "--games", 500, "--seed", 1, "--checkpoint", tmp_path / "run.json", "--json")
    view = bb.View.from_position(hand=["parrot", "seal", "skunk", "zebra"])
    expected = bb.rollouts(view, "greedy", games=500, seed=1)
    assert json.loads(command("rollouts", *position, *how).stdout) == expected.to_dict()
    assert bb.load_checkpoint(tmp_path / "run.json") == expected
