import json
import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import beastbar as bb
from beastbar import arena
from beastbar.arena.analysis.odds import chances_by_place
from beastbar.arena.game import encoding
from beastbar.arena.game.views import hand_so_far
from beastbar.arena.simulation.games import Games
from beastbar.reference import ArenaTable
from beastbar.reference.arena.formulas import values, weighed_moves
from beastbar.reference.formulas import rank
from beastcore.support.halt import Halt
from formula_texts import FORMS, NUMBERS, without_slips
from support import command, first_move

NAMES = [
    "odds",
    "pot",
    "stake",
    "purse",
    "ante",
    "players",
    "round",
    "seats_in",
    "others_raised",
    "others_swapped",
]
NAMES += ["place", "card", "keeps", "swaps", "stacks", "sticks", "raises", "fights", "cost"]
OPERATORS = [
    form
    for form in FORMS
    if not any(word in form for word in ("zone", "at(", "side", "points", "after", "place_of", "count"))
]


def filled(form, *operands):
    return f"({form.format(*without_slips(form, operands))})"


formulas = st.recursive(
    st.sampled_from(NAMES)
    | st.sampled_from([number for number in NUMBERS if not number.islower() or "e38" in number]),
    lambda parts: st.builds(filled, st.sampled_from(OPERATORS), parts, parts, parts),
    max_leaves=9,
)
BOLD = arena.Strategy(
    "swaps == (odds < 0.4 + 0.1 * others_swapped); stacks and odds < 0.2 * others_raised + 0.3; "
    "raises and odds > 0.7 and pot < 20 and cost <= 2 * stake; fights and round > 1; sticks; cost; keeps"
)
SMALL = arena.Rules(max_stake=2, max_rounds=1)
FOUR = arena.Chart(["a", "b", "c", "d"], [[0, 24, 27, 12], [6, 0, 20, 25], [3, 10, 0, 18], [18, 5, 12, 0]])


def decisions(players, seed):
    """Both engines at each decision of two random hands, and what they were given so far."""
    rng, options = random.Random(seed), {"rules": arena.Rules(purse=40, ante=2, max_hands=2), "dealer": 0}
    plain, table, inputs = ArenaTable(players, **options), arena.Table(players, manual=True, **options), []
    while not plain.is_over:
        if plain.waits_for == "move":
            yield plain, table, inputs
            step = arena.Move("stick") if rng.random() < 0.5 else None
            step = step if step in plain.legal_moves() else rng.choice(plain.legal_moves()[:9])
        else:
            step = rng.choice(plain.outcomes())
        inputs.append((plain.to_move, step))
        for each in (plain, table):
            each.play(step) if isinstance(step, arena.Move) else each.feed(step)


@settings(max_examples=60)
@given(st.lists(formulas, min_size=1, max_size=3), st.integers(2, 8), st.integers(0, 999))
def test_values_are_those_of_the_reference(lines, players, seed):
    text = "; ".join([*lines, *NAMES, f"best({lines[0]})", "best(-best(cost) - cost)"])
    strategy = arena.Strategy(text)
    for plain, table, _ in decisions(players, seed):
        view, expected = (
            table.view(table.to_move),
            {move: values(text, plain, move) for move in weighed_moves(plain)},
        )
        found = strategy.explain(view, seed=seed)
        np.testing.assert_equal(found, expected)
        assert list(map(rank, found.values())) == sorted(map(rank, expected.values()), reverse=True)
        assert strategy.choose(view, seed=seed) == next(iter(found))


def test_a_zero_keeps_its_sign_whatever_was_compiled_before():
    plain, table, _ = next(decisions(2, seed=1))
    for text in ("odds * -0.0", "odds * 0", "0; -0.0", "-0.0; 0", "-0; -1e-50"):
        expected = {move: values(text, plain, move) for move in weighed_moves(plain)}
        np.testing.assert_equal(arena.Strategy(text).explain(table.view(table.to_move), seed=1), expected)


@pytest.mark.parametrize("seed", range(8))
def test_no_value_changes_with_another_seat_s_card(seed):
    strategy = arena.Strategy("; ".join([*NAMES, "random", "noise"]))
    for _, table, inputs in decisions(3, seed):
        if table.hands_played:
            return
        twin = arena.Table(3, manual=True, rules=table.rules, dealer=0)
        unused = [animal for animal in table.chart.animals if animal not in [step for _, step in inputs]]
        for seat, step in inputs:
            twin.play(step) if isinstance(step, arena.Move) else twin.feed(
                step if seat == table.to_move else unused.pop()
            )
        assert strategy.explain(twin.view(twin.to_move), seed=1) == strategy.explain(
            table.view(table.to_move), seed=1
        )


@pytest.mark.parametrize("players", [2, 3, 8])
def test_a_compiled_run_shows_a_strategy_what_a_view_does(players):
    def wrapped(view, rng):
        return BOLD(view, rng)

    for run in ({"hands": 100}, {"sessions": 3, "rules": arena.Rules(purse=15, max_hands=12)}):
        one, other = (
            arena.simulate([each, *[BOLD, "loose"] * 4][:players], seed=1, **run) for each in (BOLD, wrapped)
        )
        assert (one.chips_per_hand, one.win_share, one.hands_per_session) == (
            other.chips_per_hand,
            other.win_share,
            other.hands_per_session,
        )
    one, other = (arena.compare(each, "loose", players=players, deals=30, seed=1) for each in (BOLD, wrapped))
    assert one.chips_per_hand == other.chips_per_hand


def test_zero_has_the_exploitability_of_uniform_play():
    for uniform in ("strategy: 0", "random"):
        assert arena.exploitability(uniform, FOUR, SMALL) == pytest.approx(38981 / 34560)


@pytest.mark.parametrize("policy", ["bluffer", "loose:bluff=1", "random", "strong", BOLD], ids=str)
@pytest.mark.slow
def test_the_chances_behind_exploitability_are_those_that_it_plays(policy):
    rules = arena.Rules(max_stake=4, max_rounds=2)
    solution = arena.solve(FOUR, rules, tolerance=0.01)
    match = arena.compare(solution, policy, chart=FOUR, rules=rules, deals=100_000, seed=1)
    assert match.chips_per_hand.high > -0.01 and match.chips_per_hand.low < arena.exploitability(
        policy, FOUR, rules
    )
    player, table = arena.policy(policy)._seated(FOUR, rules, 2), arena.Table(chart=FOUR, rules=rules, seed=1)
    for _ in range(12):
        seen = hand_so_far(table.view(table.to_move))
        played = [encoding.move_of(*player.move(seen, seed)) for seed in range(600)]
        for move, chance in player.chances(seen).items():
            assert played.count(encoding.move_of(*move)) / 600 == pytest.approx(chance, abs=0.08)
        table.play(played[0])


@pytest.mark.parametrize("purses", [None, [3, 100]])
@pytest.mark.slow
def test_a_compiled_solution_plays_by_its_probabilities(purses):
    solution = arena.solve(FOUR, arena.Rules(max_stake=3, max_rounds=2), tolerance=0.01)
    job = Games(
        (solution, arena.policy("random")), FOUR, solution.rules, False, 1, tuple(purses or (100, 100))
    )
    observed, expected = Counter(), Counter()
    for game in range(1500):
        job.play(game, game + 1, Halt(), log := [])
        table = arena.Table(
            chart=FOUR,
            rules=replace(solution.rules, max_hands=1),
            purses=purses,
            dealer=game % 2,
            manual=True,
        )
        for kind, value in log:
            if kind < 0:
                table.feed(FOUR.animals[value] if table.waits_for == "card" else value)
                continue
            if table.to_move == 0:
                chances, move = solution.probabilities(table.view(0)), encoding.move_of(kind, value)
                observed[move] += 1
                expected.update(chances)
                assert chances[move] > 1e-6
            table.play(encoding.move_of(kind, value))
    assert all(abs(observed[move] - count) < 4 * count**0.5 + 1 for move, count in expected.items())


@pytest.mark.parametrize("players", [2, 4])
def test_the_chance_as_the_caller_is_among_the_seats_still_in(players):
    strategy = arena.Strategy("odds_as_caller")
    for _, table, _ in decisions(players, seed=2):
        view = table.view(table.to_move)
        expected = chances_by_place(view.chart, len(view.seats_in))[0, view.chart.index(view.card)]
        assert next(iter(strategy.explain(view).values())) == pytest.approx((expected,))


@pytest.mark.heavy
def test_a_match_stops_by_its_rule_and_repeats(tmp_path):
    fixed = arena.compare(BOLD, "tight", deals=300_000, seed=1)
    precise = arena.compare(BOLD, "tight", precision=0.05, seed=2)
    assert 0.03 < precise.chips_per_hand.high - precise.chips_per_hand.mean <= 0.05
    for rules in (None, arena.Rules(purse=5000), arena.Rules(max_stake=4, max_rounds=2)):
        early = arena.compare("tight", "random", sequential=True, rules=rules, seed=1)
        truth = arena.compare("tight", "random", rules=rules, seed=2).chips_per_hand.mean
        assert (
            early.verdict == "better"
            and early.deals < 20_000
            and early.chips_per_hand.low < truth < early.chips_per_hand.high
        )
    assert arena.compare("bluffer", "bluffer", sequential=True, deals=50_000, seed=1).verdict == "undecided"
    assert (
        arena.compare(BOLD, "tight", deals=300_000, seed=1, threads=1, checkpoint=tmp_path / "run") == fixed
    )
    assert bb.load_checkpoint(tmp_path / "run") == fixed and fixed.strategies == (BOLD.text, None)


@pytest.mark.slow
def test_the_commands_tune_compare_and_judge_a_file(tmp_path):
    mine, better = tmp_path / "mine.strategy", tmp_path / "better.strategy"
    mine.write_text("good = 0\nswaps == (odds < good); fights and odds > good; stacks")
    run = command(
        "arena",
        "tune",
        mine,
        "tight",
        "--range",
        "good=0.0..1.0",
        "--deals",
        "100k",
        "-o",
        better,
        "--seed",
        1,
        "--json",
        "--checkpoint",
        tmp_path / "run",
    )
    assert json.loads(run.stdout) == bb.load_checkpoint(tmp_path / "run").to_dict()
    assert "better" in command("arena", "compare", better, mine, "--seed", 1).stdout.split()
    found = json.loads(command("arena", "exploitability", better, "--json", "--seed", 1).stdout)
    assert found["exploitability"] == arena.exploitability(better, seed=1)


def test_short_names_must_fit_one_animal():
    chart = arena.Chart.sample()
    assert arena.fight_odds(chart, ["saltwater croc", "GRIZZLY"]) == arena.fight_odds(
        chart, ["saltwater crocodile", "grizzly bear"]
    )
    with pytest.raises(ValueError, match="'polar bear' or 'grizzly bear'"):
        chart.index("bear")


@pytest.mark.slow
def test_a_precise_match_waits_for_rare_big_pots():
    wild, calm = "strategy: keeps; (odds < 0.03 and random < 0.06) * cost; fights", "strategy: keeps; fights"
    truth = arena.compare(wild, calm, deals=300_000, seed=99).chips_per_hand.mean
    found = [arena.compare(wild, calm, precision=0.05, seed=seed).chips_per_hand for seed in range(20)]
    assert sum(each.low <= truth <= each.high for each in found) >= 17


def test_a_sequential_match_decides_with_large_purses():
    assert (
        arena.compare("tight", "loose", sequential=True, seed=1, rules=arena.Rules(purse=10_000)).verdict
        == "worse"
    )


@pytest.mark.parametrize("policy", ["strategy: keeps; stacks", first_move])
def test_an_empty_purse_takes_no_turn_to_deal(policy):
    result = arena.simulate([policy] * 3, hands=60, purses=[0, 100, 100])
    assert [chips.mean for chips in result.chips_per_hand] == [0, 0, 0]
