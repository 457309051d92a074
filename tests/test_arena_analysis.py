import itertools
import json
import pickle
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from statistics import fmean

import numpy as np
import pytest

import beastbar as bb
from beastbar import arena
from beastbar.arena.analysis.odds import chances_against_unknown
from beastbar.arena.game import encoding
from beastbar.arena.simulation.simulate import Games
from beastbar.arena.solver.cfr import Hand
from beastbar.arena.solver.trees import betting_tree
from beastbar.reference import ArenaTable
from beastcore.support.halt import Halt
from support import HERE, any_move, command, first_move, interrupted

SMALL = arena.Chart(list("abcd"), [[0, 24, 27, 12], [6, 0, 20, 25], [3, 10, 0, 18], [18, 5, 12, 0]])
LIMITS = arena.Rules(max_stake=2, max_rounds=1)


@pytest.mark.parametrize("sessions", [False, True])
@pytest.mark.parametrize(
    ("lineup", "rules"),
    [
        (["random"] * 2, arena.Rules()),
        (
            ["random", "tight", "loose", "bluffer"] * 2,
            arena.Rules(purse=12, max_hands=9, first_round_fight=False),
        ),
        (
            ["random", "random", "bluffer:bluff=1,fight=9"],
            arena.Rules(ante=2, purse=15, max_stake=5, max_rounds=2),
        ),
        (["random", "random"], arena.Rules(purse=6, discussion=True)),
    ],
)
def test_compiled_games_replay_on_the_reference_to_the_same_tallies(lineup, rules, sessions):
    result = arena.simulate(lineup, rules=rules, seed=1, **{"sessions" if sessions else "hands": 40})
    job, tables = Games(tuple(map(arena.policy, lineup)), arena.Chart.sample(), rules, sessions, 1), []
    for game in range(40):
        job.play(game, game + 1, Halt(), log := [])
        single = {"rules": replace(rules, max_hands=1), "dealer": game % len(lineup)}
        table = ArenaTable(len(lineup), **{"rules": rules} if sessions else single)
        for kind, value in log:
            if kind < 0:
                table.feed(table.chart.animals[value] if table.waits_for == "card" else value)
            else:
                table.play(encoding.move_of(kind, value))
        assert table.is_over
        tables.append(table)
    for seat in range(len(lineup)):
        if sessions:
            shares = [(seat in table.winners) / len(table.winners) for table in tables]
            assert result.hands_per_session.mean == fmean(table.hands_played for table in tables)
        else:
            shares = [table.history[-1].seat == seat for table in tables]
            assert result.chips_per_hand[seat].mean == fmean(
                table.purses[seat] - rules.purse for table in tables
            )
        assert result.win_share[seat].mean == pytest.approx(fmean(shares))


@pytest.mark.parametrize("count", [{"hands": 60}, {"sessions": 4}])
def test_a_python_policy_meets_the_same_cards_as_a_compiled_one(count):
    def wrapped(view, rng):
        return arena.policy("tight")(view, rng)

    options = {"seed": 1, "rules": arena.Rules(purse=9), **count}
    compiled, python = (arena.simulate([first, "loose"], **options).to_dict() for first in ("tight", wrapped))
    assert compiled | {"policies": None} == python | {"policies": None}


def test_threads_executors_and_checkpoints_agree(tmp_path):
    def run(**options):
        return arena.simulate(["random", "bluffer", "tight"], hands=200_000, seed=2, **options)

    with ThreadPoolExecutor(2) as pool:
        assert run(threads=1) == run(threads=3, checkpoint=tmp_path / "run") == run(executor=pool)
    assert bb.load_checkpoint(tmp_path / "run") == run()
    assert sum(chips.mean for chips in run().chips_per_hand) == pytest.approx(0, abs=1e-9)


def test_intervals_for_chips_cover_the_truth():
    runs = [
        arena.simulate(["random"] * 2, hands=300, seed=seed, threads=1).chips_per_hand[0]
        for seed in range(1000)
    ]
    assert 0.93 <= fmean(run.low <= 0 <= run.high for run in runs) <= 0.975


def test_a_policy_s_illegal_move_names_the_hand():
    with pytest.raises(bb.IllegalMoveError, match="choose from keep, swap") as caught:
        arena.simulate([lambda view, rng: "fight", first_move], hands=3, seed=5)
    assert "hand 0 of seed 5" in caught.value.__notes__[0]


def test_ctrl_c_stops_a_long_session():
    rules = "arena.Rules(purse=10**6, max_hands=10**6, max_stake=1)"
    run = interrupted(
        f"from beastbar import arena; print()\n"
        f"arena.simulate(['loose:fight=1000'] * 8, sessions=999, rules={rules})"
    )
    assert run.stderr.strip().endswith("KeyboardInterrupt")


def test_the_ranking_is_close_to_exact_odds():
    chart = arena.Chart.sample()
    for players, tolerance in ((2, 1e-12), (3, 0.01)):
        lines = [[*others] for others in itertools.permutations(set(chart.animals) - {"lion"}, players - 1)]
        odds = [
            arena.fight_odds(chart, [*line[:at], "lion", *line[at:]])[at]
            for line in lines
            for at in range(players)
        ]
        assert chances_against_unknown(chart, players)[chart.index("lion")] == pytest.approx(
            fmean(odds), abs=tolerance
        )


def test_uniform_play_in_the_small_game():
    hand = Hand(SMALL, betting_tree(SMALL, LIMITS))
    assert hand.expected(hand.uniform()) == pytest.approx(-125 / 192, abs=1e-12)
    assert hand.exploitability(hand.uniform()) == pytest.approx(38981 / 34560, abs=1e-12)


@pytest.fixture(scope="module")
def solution():
    return arena.solve(SMALL, LIMITS, tolerance=3e-5)


def test_the_small_game_s_value_and_information_sets(solution):
    assert solution.value == pytest.approx(-0.632988, abs=1e-4) and 0 <= solution.exploitability <= 3e-5
    views = (set(), set())

    def value(table):
        """Of the solution played as a policy, over the whole game tree."""
        if table.is_over:
            return table.purses[0] - 100
        if table.waits_for == "move":
            views[table.to_move].add(view := table.view(table.to_move))
            steps = [(arena.Table.play, *step) for step in solution.probabilities(view).items()]
        elif table.waits_for == "card":
            steps = [(arena.Table.feed, card, 1 / len(table.outcomes())) for card in table.outcomes()]
        else:
            wins = SMALL.needs(table.view(table.to_move).card, table.view(1 - table.to_move).card) / 30
            steps = [(arena.Table.feed, 1, wins), (arena.Table.feed, 30, 1 - wins)]
        total = 0
        for step, given, chance in steps:
            step(child := table.copy(), given)
            total += chance * value(child)
        return total

    table = arena.Table(chart=SMALL, rules=replace(LIMITS, max_hands=1), dealer=1, manual=True)
    assert value(table) == pytest.approx(solution.value, abs=1e-9) and list(map(len, views)) == [132, 72]


def test_a_solution_is_a_policy_and_can_be_stored(solution, tmp_path):
    solution.save(tmp_path / "solution.json")
    assert arena.Solution.load(tmp_path / "solution.json") == solution == pickle.loads(pickle.dumps(solution))
    result = arena.simulate([solution, any_move], hands=1500, chart=SMALL, rules=LIMITS, seed=1)
    assert result.chips_per_hand[0].low > 0 and result.policies[0] == "equilibrium"
    assert np.allclose(solution.to_pandas()[["stack", "stick", "raise", "fight"]].sum(axis=1), 1)
    with pytest.raises(ValueError, match="its own chart"):
        arena.simulate([solution, "random"], hands=1)


def test_a_released_solution_still_opens():
    assert arena.Solution.load(HERE / "data" / "stored" / "solution-v1.json").value == pytest.approx(
        -0.632988, abs=1e-3
    )


def test_solve_states_its_own_limits_and_refuses_huge_ones():
    rules = arena.solve(SMALL, tolerance=0.1).rules
    assert (rules.max_stake, rules.max_rounds) == (4, 2)
    with pytest.raises(ValueError, match="too large"):
        arena.solve(rules=arena.Rules(max_stake=100, max_rounds=9))


def test_the_commands(tmp_path):
    chart = ["--chart", HERE / "data" / "cases" / "chart.csv"]
    odds = json.loads(command("arena", "odds", "tiger", "anaconda", *chart, "--json").stdout)["odds"]
    assert [row["exactly"] for row in odds] == ["11/15", "4/15"]
    ranked = json.loads(command("arena", "odds", *chart, "--json").stdout)["animals"]
    assert [row["swap"]["2"] for row in ranked] == [False, False, True, True]
    limits = [*chart, "--max-stake", 2, "--max-rounds", 1]
    assert "exploitability" in command("arena", "solve", *limits, "-o", tmp_path / "best.json").stdout
    assert (
        "equilibrium"
        in command("arena", "simulate", tmp_path / "best.json", "tight", *limits, "--hands", 20).stdout
    )
    run = command("arena", "simulate", "tight", "tight", "tight", *chart)
    assert run.returncode == 2 and "at least 6 animals" in run.stderr
