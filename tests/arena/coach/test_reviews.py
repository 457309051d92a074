import json
from statistics import fmean, stdev

import pytest

from beastbar import arena
from beastbar.arena.coach import reviews
from support import command


def session(policies, hands, seed):
    table = arena.Table(len(policies), rules=arena.Rules(max_hands=hands), seed=seed)
    while not table.is_over:
        view = table.view(table.to_move)
        table.play(arena.policy(policies[view.seat]).choose(view, seed=1000 * seed + len(table.history)))
    return table


def test_stacking_the_best_animal_is_the_mistake():
    table = arena.Table(2, dealer=1, manual=True)
    table.feed("elephant")
    table.feed("lion")
    for move in ("keep", "keep", "stack"):
        table.play(move)
    review = arena.review(table, seed=1)
    assert [move.is_mistake for move in review.moves] == [False, False, True]
    assert review.lost[0] == review.moves[-1].lost > 1 and review.luck[0] > 0


def test_a_review_repeats_from_a_file_and_on_the_command_line(tmp_path):
    table = session(["strong", "loose", "tight"], hands=3, seed=1)
    table.save(path := tmp_path / "session.json")
    review = arena.review(table, seed=1)
    assert review == arena.review(path, seed=1, threads=1)
    assert list(review.won.values()) == [purse - 100 for purse in table.purses]
    assert sum(review.luck.values()) == pytest.approx(0, abs=1e-6)
    assert json.loads(command("replay", path, "--review", "--seed", 1, "--json").stdout) == review.to_dict()
    assert "Skill and luck" in str(review) and review.plot().axes


@pytest.mark.slow
def test_luck_is_nothing_on_average_and_explains_much_of_the_result(monkeypatch):
    monkeypatch.setattr(reviews, "_WORK", 2)
    found = [arena.review(session(["strong", "loose"], 1, seed), seed=1, threads=1) for seed in range(600)]
    luck, won = [each.luck[0] for each in found], [each.won[0] for each in found]
    assert abs(fmean(luck)) < 3 * stdev(luck) / len(luck) ** 0.5
    assert stdev(chips - lucky for chips, lucky in zip(won, luck, strict=True)) < 0.9 * stdev(won)


@pytest.mark.heavy
def test_a_poor_player_loses_more_than_a_good_one():
    lost = arena.review(session(["strong", "loose"], hands=30, seed=2), seed=1).lost
    assert lost[1] > 3 * lost[0]
