import json
import pickle
import platform
import threading
from collections import Counter
from statistics import fmean

import numpy as np
import pytest
from scipy import stats

import beastbar as bb
from beastbar.bar.policies import built_in
from beastcore.bar.kernel import selection
from beastcore.support.halt import Halt
from support import RULES, any_move, first_move, interrupted, on_reference, python, random_game, share


@pytest.fixture(params=selection.available())
def kernel(request, monkeypatch):
    monkeypatch.setattr(selection, "active", selection.load(request.param))
    built_in.compiled.cache_clear()
    yield
    built_in.compiled.cache_clear()


LINEUPS = [
    ["random"] * 2,
    ["random"] * 3,
    ["random"] * 4,
    ["greedy", "prefer:order=zebra+parrot+lion"],
    ["greedy:weights=1+1+0+-1", any_move, "random", "greedy"],
    ["learned", "search:worlds=2,depth=3", "ismcts:iterations=20"],
]


def check_against_reference(result):
    players = len(result.policies)
    games = [on_reference(result.game(index)) for index in range(result.games)]
    assert all(game.is_over for game in games)
    for seat in range(players):
        assert result.win_share[seat].mean == pytest.approx(fmean(share(game, seat) for game in games))
        assert result.mean_score[seat].mean == pytest.approx(fmean(game.scores[seat] for game in games))
        in_order = fmean(share(game, (game.first + seat) % players) for game in games)
        assert result.win_share_by_turn_order[seat].mean == pytest.approx(in_order)
    assert result.shared_wins.mean == pytest.approx(fmean(len(game.winners) > 1 for game in games))


@pytest.mark.parametrize("rules", RULES, ids=str)
@pytest.mark.parametrize("lineup", LINEUPS, ids=lambda lineup: f"{lineup[0]} of {len(lineup)}")
def test_games_replay_on_the_reference_to_the_same_tallies(kernel, lineup, rules):
    games = 20 if any_move in lineup else 150 // len(lineup)
    check_against_reference(bb.simulate(lineup, games=games, seed=5, rules=rules, threads=1))


def test_full_blocks_hold_the_same_games_as_single_lanes(kernel):
    result = bb.simulate(["random"] * 3, games=2000, seed=8)
    check = result._deals.records(0, 2000, Halt())["records"]
    for index in range(0, 2000, 23):
        game, record = on_reference(result.game(index)), check[index]
        assert [move.index for move in game.history] == list(record["moves"][: record["turns"]])
        assert list(game.scores) == list(record["scores"][:3])
        assert sum(1 << seat for seat in game.winners) == record["winners"]


def test_the_kernels_agree_to_the_bit():
    code = (
        "import beastbar as bb, beastcore.bar.kernel.selection as s; print(s.name)\n"
        "runs = [('random', 200_001), ('learned', 2000), ('expert', 2)]\n"
        "print([bb.simulate([p] * n, games=g, seed=3).to_dict() for n in (2, 3, 4) for p, g in runs])"
    )
    outputs = [python("-c", code, BEASTBAR_KERNEL=name).stdout.splitlines() for name in selection.available()]
    assert [lines[0] for lines in outputs] == selection.available()
    assert len({lines[1] for lines in outputs}) == 1
    assert "runs only" in python("-c", code, BEASTBAR_KERNEL="quantum").stderr


@pytest.mark.parametrize(
    ("avx2", "avx512", "expected"),
    [
        (False, False, ["portable"]),
        (True, False, ["avx2", "portable"]),
        (True, True, ["avx512", "avx2", "portable"]),
    ],
)
def test_a_kernel_is_offered_only_to_a_processor_that_runs_it(monkeypatch, avx2, avx512, expected):
    monkeypatch.setattr(selection, "has_avx2", lambda: avx2)
    monkeypatch.setattr(selection, "has_avx512", lambda: avx512)
    is_x86 = platform.machine().lower() in ("x86_64", "amd64")
    assert selection.available() == (expected if is_x86 else ["portable"])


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
    cards = deals.records(0, 200_000, Halt())["records"]["decks"].reshape(-1, 48).astype(int) - 1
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


def test_callables_get_a_view_on_the_calling_thread():
    seen = set()

    def spy(view, rng):
        seen.add((type(view), type(rng), view.seat, view.to_move, threading.get_ident()))
        return str(view.legal_moves()[-1])

    bb.simulate(["random", spy], games=10, threads=4)
    assert seen == {(bb.View, np.random.Generator, 1, 1, threading.get_ident())}


@pytest.mark.parametrize(
    ("policy", "error"),
    [(lambda view, rng: 1 / 0, ZeroDivisionError), (lambda view, rng: "parrot:4", bb.IllegalMoveError)],
)
def test_a_policy_s_error_names_the_game_and_position(policy, error):
    with pytest.raises(error) as caught:
        bb.simulate(["random", policy], games=5, seed=4)
    assert "game 0 of seed 4, move 2: seat 1 holds" in caught.value.__notes__[0]


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_stops_a_run(threads):
    run = interrupted(f"print(); bb.simulate(['greedy'] * 2, games=10**12, threads={threads})")
    assert run.stderr.strip().endswith("KeyboardInterrupt")


@pytest.mark.parametrize("games", [0, -5, 2.5, 10**30, float("nan"), float("inf"), True, None, "many", "1.5"])
def test_a_bad_count_is_refused(games):
    with pytest.raises(ValueError, match="games must be"):
        bb.simulate(["random"] * 2, games=games)


@pytest.mark.parametrize(
    ("policies", "message"),
    [
        (["gredy", "random"], "did you mean 'greedy'"),
        (["greedy:weight=1+1+1+1", "random"], "did you mean 'weights'"),
        (["greedy:weights=1+1", "random"], "four numbers"),
        (["greedy:weights=1+1+nan+1", "random"], "a weight"),
        (["prefer", "random"], "needs its order"),
        (["prefer:order=lion+lion", "random"], "lion twice"),
        (["mine.py:play", "random"], "unknown policy"),
        (["random"] * 5, "2 to 4"),
        ("random", "must be a list"),
        ([1, 2], "a policy is"),
    ],
)
def test_a_bad_policy_is_refused(policies, message):
    with pytest.raises(ValueError, match=message):
        bb.simulate(policies, games=1)
