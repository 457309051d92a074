"""95% intervals cover at least 93% of the time, and are not needlessly wide."""

import numpy as np
import pytest
from scipy import stats

import beastbar as bb
from beastbar import arena
from beastbar.stats.estimates import bounded_mean, student_t
from beastbar.stats.sequential import anytime_interval

pytestmark = pytest.mark.slow
TWIN_OF_RANDOM = "strategy: noise"  # against itself a policy plays each deal alike, and scores exactly even


def check(estimates, truth, slack):
    """`slack` is how much wider than the estimates' real scatter the intervals may be."""
    assert np.mean([e.low <= truth <= e.high for e in estimates]) >= 0.93
    assert np.mean([e.high - e.low for e in estimates]) <= slack * 2 * 1.96 * np.std(
        [e.mean for e in estimates]
    )


@pytest.mark.parametrize("n", [1, 2, 5, 10, 20, 50, 200, 1000])
def test_wins_and_losses_exactly(n):
    estimates = [bounded_mean(n, wins, wins) for wins in range(n + 1)]
    low, high = np.array([[e.low, e.high] for e in estimates]).T
    for truth in np.concatenate([np.geomspace(1e-4, 0.01, 20), np.linspace(0.01, 0.99, 197), [0.999]]):
        assert stats.binom.pmf(np.arange(n + 1), n, truth) @ ((low <= truth) & (truth <= high)) >= 0.93
    cautious = [stats.binomtest(wins, n).proportion_ci() for wins in range(n + 1)]
    assert np.mean(high - low) <= 1.05 * np.mean([interval.high - interval.low for interval in cautious])


def test_student_s_t():
    for freedom in [*range(1, 40), 1000, 10**9]:
        assert student_t(freedom) == pytest.approx(stats.t.ppf(0.975, freedom), abs=1e-3)


@pytest.mark.parametrize(
    ("first", "second", "players", "deals", "slack"),
    [
        ("random", TWIN_OF_RANDOM, 2, 10, 1.5),
        ("random", TWIN_OF_RANDOM, 2, 300, 1.1),
        ("random", TWIN_OF_RANDOM, 4, 200, 1.2),
        ("greedy", "greedy:weights=0.9+0.5+0.1+0", 2, 1000, 1.15),
        ("learned", "random", 2, 30, 6),
        ("random", "learned", 2, 30, 6),
        ("greedy", "random", 2, 400, 1.2),
    ],
)
def test_compare(first, second, players, deals, slack):
    is_even = second == TWIN_OF_RANDOM
    truth = 1 / players if is_even else bb.compare(first, second, deals=1_000_000, seed=0).score.mean
    matches = [
        bb.compare(first, second, players=players, deals=deals, seed=s, threads=1) for s in range(1, 801)
    ]
    check([match.score for match in matches], truth, slack)


@pytest.mark.parametrize(("games", "slack"), [(5, 1.6), (400, 1.1)])
def test_simulate(games, slack):
    truth = bb.simulate(["random"] * 2, games=5_000_000, seed=0, first=0)
    runs = [bb.simulate(["random"] * 2, games=games, seed=s, first=0, threads=1) for s in range(1, 1501)]
    check([run.mean_score[0] for run in runs], truth.mean_score[0].mean, slack)
    check([run.win_share[0] for run in runs], truth.win_share[0].mean, slack)


def test_ratings():
    field = ["random", "greedy", "prefer:order=skunk+parrot", "greedy:weights=0+0+0+0"]
    truth = bb.tournament(field, deals=100_000, seed=0).ratings
    leagues = [bb.tournament(field, deals=100, seed=seed, threads=1) for seed in range(1, 1001)]
    for name in field:
        check([league.ratings[name] for league in leagues], truth[name].mean, 1.15)


@pytest.mark.parametrize(
    ("field", "players", "deals"),
    [
        ("random learned", 2, 40),
        ("random learned", 2, 100),
        ("random learned", 3, 10),
        ("random greedy learned", 2, 10),
        ("random greedy learned", 4, 5),
        ("random random random greedy learned learned", 2, 5),
    ],
)
def test_ratings_in_a_lopsided_field(field, players, deals):
    truth = bb.tournament(field.split(), players=players, deals=30_000, seed=0).ratings
    leagues = [
        bb.tournament(field.split(), players=players, deals=deals, seed=seed, threads=1).ratings
        for seed in range(1, 201)
    ]
    for name, rating in truth.items():
        assert np.mean([league[name].low <= rating.mean <= league[name].high for league in leagues]) >= 0.93


def test_a_clean_sweep_bounds_a_rating_on_one_side_only():
    league = bb.tournament(["random", "strong"], deals=40, seed=1)
    rating = league.ratings["strong"]
    assert league.scores["strong", "random"].mean == 1
    assert 200 < rating.low < rating.mean and rating.high == pytest.approx(rating.mean + 2400)


@pytest.mark.parametrize(
    ("lineup", "sessions", "slack"),
    [("tight loose", 10, 1.6), ("random random", 5, 2), ("tight random", 30, 1.3), ("loose " * 4, 10, 1.6)],
)
def test_the_length_of_a_few_sessions(lineup, sessions, slack):
    truth = arena.simulate(lineup.split(), sessions=20_000, seed=0).hands_per_session.mean
    runs = [arena.simulate(lineup.split(), sessions=sessions, seed=s, threads=1) for s in range(1, 601)]
    check([run.hands_per_session for run in runs], truth, slack)


@pytest.mark.parametrize(
    ("lineup", "hands", "slack"),
    [("tight random", 4, 2), ("tight loose bluffer random", 32, 1.5), ("tight loose", 500, 1.15)],
)
def test_chips_in_a_few_hands(lineup, hands, slack):
    truth = arena.simulate(lineup.split(), hands=1_000_000, seed=0).chips_per_hand[0].mean
    runs = [arena.simulate(lineup.split(), hands=hands, seed=s, threads=1) for s in range(1, 601)]
    check([run.chips_per_hand[0] for run in runs], truth, slack)


def test_animals():
    truth = bb.animal_study("random", games=3_000_000, seed=0)
    studies = [bb.animal_study("random", games=500, seed=seed, threads=1) for seed in range(1, 151)]
    for member in ("reaches_bar", "holding_effect"):
        errors = [
            bb.Estimate(*(end - getattr(truth, member)[species].mean for end in (e.mean, e.low, e.high)))
            for study in studies
            for species, e in getattr(study, member).items()
        ]
        check(errors, 0, 1.1)


@pytest.mark.parametrize("chances", [[0.25, 0.5, 0.25], [0.5, 0, 0.5], [0.01, 0.04, 0.95]])
def test_the_anytime_interval_holds_at_every_look_at_once(chances):
    rng, truth, misses = np.random.default_rng(1), np.dot(chances, [0, 0.5, 1]), 0
    for _ in range(120):
        looks = np.cumsum([rng.multinomial(4 * 2**look, chances) for look in range(12)], axis=0)
        misses += not all(e.low <= truth <= e.high for e in map(anytime_interval, looks))
    assert misses <= 0.05 * 120


def test_the_sequential_test_keeps_its_error_rate_and_stops_early():
    even = [
        bb.compare("random", "random", deals=1500, sequential=True, seed=s, threads=1) for s in range(100)
    ]
    assert sum(match.verdict != "undecided" for match in even) <= 5
    uneven = [bb.compare("random", "greedy", sequential=True, seed=1, threads=threads) for threads in (1, 3)]
    assert uneven[0] == uneven[1] and uneven[0].verdict == "worse" and uneven[0].deals < 200


def test_a_run_to_a_precision_stops_soon_after_reaching_it():
    score = bb.compare("greedy", "random", precision=0.002, seed=1).score
    assert 0.0018 < (score.high - score.low) / 2 <= 0.002
