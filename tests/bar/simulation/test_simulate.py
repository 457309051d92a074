import json
import pickle

import numpy as np
import pytest
from scipy import stats

import beastbar as bb
from beastcore.support.halt import Halt
from support import first_move, interrupted


def test_a_seed_fixes_the_result_whatever_the_threads():
    results = [
        bb.simulate(["greedy", "random", "random"], games=60_007, seed=2, threads=n) for n in (1, 2, 7)
    ]
    assert results[0] == results[1] == results[2] != bb.simulate(results[0].policies, games=60_007, seed=3)


def test_a_result_reports_its_seed_and_travels():
    result = bb.simulate(["random", first_move], games=9, first=1)
    assert 0 <= result.seed < 2**53
    assert result == bb.simulate(["random", first_move], games=9, first=1, seed=result.seed)
    assert pickle.loads(pickle.dumps(result)).game(3).history == result.game(3).history
    assert result.game(0).decks == bb.Game(seed=result.seed).decks and result.game(0).first == 1
    assert json.loads(json.dumps(result.to_dict()))["win_share"][1]["low"] == result.win_share[1].low


@pytest.mark.parametrize(
    ("scoring", "by_turn_order", "shared"),
    [
        ("count", [0.51609, 0.48391], 0.03102),
        ("count", [0.35539, 0.33480, 0.30981], 0.01678),
        ("count", [0.26459, 0.25805, 0.24748, 0.22989], 0.01909),
        ("points", [0.51738, 0.48262], 0.10650),
    ],
)
@pytest.mark.slow
def test_random_play_matches_an_independent_engine(scoring, by_turn_order, shared):
    result = bb.simulate(
        ["random"] * len(by_turn_order), games=10**7, seed=1, rules=bb.Rules(scoring=scoring)
    )
    assert [estimate.mean for estimate in result.win_share_by_turn_order] == pytest.approx(
        by_turn_order, abs=6e-4
    )
    assert result.shared_wins.mean == pytest.approx(shared, abs=4e-4)


@pytest.mark.slow
def test_deals_are_uniform_and_independent():
    deals = bb.simulate(["random"] * 4, games=1, seed=0)._deals
    cards = deals.records(("decks",), 0, 200_000, Halt())["decks"].reshape(-1, 48).astype(int) - 1
    p_values = []
    for left in range(48):
        for right in range(left):
            pairs = np.bincount(12 * cards[:, left] + cards[:, right], minlength=144).reshape(12, 12)
            same_deck = left // 12 == right // 12
            p_values.append(
                stats.chisquare(pairs[~np.eye(12, dtype=bool)] if same_deck else pairs.flat).pvalue
            )
        next_game = np.bincount(12 * cards[::2, left] + cards[1::2, left], minlength=144)
        p_values.append(stats.chisquare(next_game).pvalue)
    assert min(p_values) > 1e-6 and stats.kstest(p_values, "uniform").pvalue > 1e-4


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.slow
def test_ctrl_c_stops_a_run(threads):
    run = interrupted(f"begin(); bb.simulate(['greedy'] * 2, games=10**12, threads={threads})")
    assert run.stderr.strip().endswith("KeyboardInterrupt")


@pytest.mark.parametrize("games", [0, -5, 2.5, 10**30, float("nan"), float("inf"), True, None, "many", "1.5"])
def test_a_bad_count_is_refused(games):
    with pytest.raises(ValueError, match="games must be"):
        bb.simulate(["random"] * 2, games=games)
