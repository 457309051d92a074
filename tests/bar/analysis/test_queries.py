"""A query equals a count over the same games, replayed on the reference."""

import json
import math
import pickle
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from statistics import fmean

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import beastbar as bb
import formula_texts
from beastbar import reference
from beastbar.reference.bar.formulas import values
from support import RULES, any_move, command, on_reference, random_game

LEARNED = bb.Strategy("learned")
READINGS = [
    *("seat", "won", "reaches_bar", "final(won + turn) + final(card)", "final(after(lead))"),
    *formula_texts.HISTORY,
    *(f"{moment}({reading})" for reading in formula_texts.READINGS for moment in ("", "after")),
    *(f"final({reading})" for reading in formula_texts.READINGS if "best" not in reading),
]


def counted(result, measure, where, by, skipped=0):
    """By group, the measure of each move that passes the filter."""
    found, text = defaultdict(list), "\n".join((measure, where, *by))
    for played in map(result.game, range(result.games)):
        finished, moves = on_reference(played), played.history
        game = reference.Game(played.decks, first=played.first, rules=played.rules)
        twin = bb.Game.from_decks(played.decks, first=played.first, rules=played.rules)
        for move in moves:
            ratings = {each: row[0] for each, row in LEARNED.explain(twin.view(twin.to_move)).items()}
            value, passes, *group = values(text, game, move, finished, learned=ratings)
            if passes and len(game.history) >= skipped:
                found[tuple(map(int, group))].append(value)
            game.play(move)
            twin.play(move)
    return found


def check(policies, measure, where, by, **options):
    answer = bb.query(policies, measure, where=where, by=by, **options)
    skipped = len(options["start"].history) if "start" in options else 0
    expected = counted(bb.simulate(policies, **options), measure, where, by, skipped)
    assert answer.count == sum(map(len, expected.values()))
    assert len(answer.counts) == len(expected)
    for group, measures in expected.items():
        key = group if len(group) > 1 else group[0]
        assert answer.counts[key] == len(measures)
        assert answer.estimates[key].mean == pytest.approx(fmean(measures), abs=1e-9)
    if expected:
        assert answer.estimate.mean == pytest.approx(
            fmean(v for each in expected.values() for v in each), abs=1e-9
        )


@settings(max_examples=150)
@given(
    readings=st.lists(st.sampled_from(READINGS), min_size=4, max_size=4),
    where=st.sampled_from(["1", "won", "lead >= 0", "not door", "final(lead) > lead"]),
    players=st.integers(2, 4),
    rules=st.sampled_from(RULES),
    seed=st.integers(0, 1000),
)
@pytest.mark.slow
def test_any_question_equals_a_count_on_the_reference(readings, where, players, rules, seed):
    measure = "{} + 0.3 * {} - 7 * {} + 19 * {}".format(*(f"({reading})" for reading in readings))
    check(["random"] * players, measure, where, ("turn", "seat"), games=2, seed=seed, rules=rules)


@pytest.mark.parametrize("policies", [["greedy", "learned"], [any_move, "random", bb.Strategy("noise")]])
def test_it_looks_at_the_games_that_simulate_plays(policies):
    check(policies, "won + reaches_bar / 3", "own_turn > 2", ("card",), games=40, seed=1)
    view = random_game(7, players=len(policies)).view(1)
    check(policies, "final(lead) + len(drain)", "1", ("own_turn",), games=20, seed=1, start=view)


def test_full_blocks_agree_with_the_run_s_own_figures():
    options = {"games": 3000, "seed": 2}
    answer, result = (
        bb.query("greedy", "won", where="own_turn == 1", by="seat", players=3, **options),
        bb.simulate(["greedy"] * 3, **options),
    )
    for seat in range(3):
        found, expected = answer.estimates[seat], result.win_share[seat]
        assert (found.mean, found.low, found.high) == pytest.approx(
            (expected.mean, expected.low, expected.high)
        )
    assert bb.query("greedy", "1", players=3, **options).count == result.arrays("turns")["turns"].sum()


def test_threads_executors_and_a_resumed_run_agree_to_the_bit(tmp_path):
    def ask(**how):
        return bb.query(
            "random", "-1e5 * noise + 0.001 * lead", by=("card", "turn"), games=20_000, seed=3, **how
        )

    def press_ctrl_c(done, total):
        if done > 1000:
            raise KeyboardInterrupt

    expected, path = ask(threads=1), tmp_path / "run.json"
    with ProcessPoolExecutor(2) as pool:
        assert ask(threads=2) == ask(executor=pool) == expected
    with pytest.raises(KeyboardInterrupt):
        ask(checkpoint=path, progress=press_ctrl_c)
    assert bb.load_checkpoint(path).partial
    assert ask(checkpoint=path) == bb.load_checkpoint(path) == expected


@pytest.mark.parametrize("games", [30, 400])
@pytest.mark.parametrize(
    ("measure", "where"),
    [
        ("won", "seat == 0"),  # the same on all of a game's moves
        ("final(lead)", "seat == 0"),
        ("won", "lead > 1"),  # some games have many such moves, and most none
        ("reaches_bar", "card == skunk"),
        ("len(drained)", "1"),
    ],
)
@pytest.mark.slow
def test_intervals_cover_and_are_not_needlessly_wide(measure, where, games):
    truth = bb.query("random", measure, where=where, games=500_000, seed=0).estimate.mean
    found = [
        bb.query("random", measure, where=where, games=games, seed=n, threads=1).estimate
        for n in range(1, 301)
    ]
    assert np.mean([each.low <= truth <= each.high for each in found]) >= 0.92
    if games > 100:
        assert np.mean([each.high - each.low for each in found]) < 1.2 * 3.92 * np.std(
            [each.mean for each in found]
        )


def test_groups_of_species_go_by_name():
    answer = bb.query("random", "door", by=("at(4)", "card > 6"), games=500, seed=1)
    assert (
        answer.counts["lion", True] == answer.counts[bb.Species.LION, 1] > 0
        and ("Lion", 0) in answer.estimates
    )
    assert "crocodile" in str(answer) and "none" in str(answer) and answer.estimates[0, 0].mean == 0
    assert "lion+1" in json.loads(json.dumps(answer.to_dict()))["estimates"]
    assert list(answer.to_pandas())[:4] == ["at(4)", "card > 6", "moves", "mean"]


def test_a_filter_that_nothing_passes_says_so():
    answer = bb.query("random", "won", where="turn > 99", by="card", games=100)
    assert answer.count == 0 and math.isnan(answer.estimate.mean) and not answer.estimates
    assert "No move passed the filter" in " ".join(str(answer).split())


@pytest.mark.parametrize(
    ("question", "message"),
    [
        ({"measure": "wun"}, "measure, line 1, column 1: unknown name 'wun'; did you mean 'won'"),
        ({"where": "lead > 0; door"}, "where must be one formula"),
        ({"where": "card = lion"}, "write == to compare"),
        ({"by": "lead / 3"}, "by must give whole numbers"),
        ({"by": "3e38 * 9"}, "by must give whole numbers"),
        ({"by": ("card", "turn", "seat")}, "must number 0 to 2"),
        ({"by": "noise * 16777216"}, "more than 10,000 groups"),
        ({"measure": "1e9"}, "the measure must give numbers from -16,777,216"),
        ({"measure": None}, "measure must be a str"),
    ],
)
def test_a_bad_question_names_its_fault(question, message):
    with pytest.raises(ValueError, match=message):
        bb.query("random", games=10**9, **{"measure": "won"} | question)


def test_the_command():
    arguments = (
        "query",
        "greedy",
        "--measure",
        "won",
        "--where",
        "own_turn == 7",
        "--by",
        "card",
        "--by",
        "lead > 0",
    )
    expected = bb.query("greedy", "won", where="own_turn == 7", by=("card", "lead > 0"), games=999, seed=1)
    assert json.loads(command(*arguments, "--games", 999, "--seed", 1, "--json").stdout) == expected.to_dict()


@pytest.mark.parametrize("measure", ["final(turn)", "final(own_turn)"])
def test_the_final_turn_is_refused_with_a_formula_for_the_length(measure):
    with pytest.raises(bb.ParseError, match="the game's length is") as refusal:
        bb.query("random", measure)
    length = str(refusal.value).partition("length is ")[2].partition(" (in")[0]
    answer = bb.query("random", length, where="turn == 1", games=300, seed=1)
    turns = bb.simulate(["random"] * 2, games=300, seed=1).arrays("turns")["turns"]
    assert answer.estimate.mean == pytest.approx(turns.mean())


@pytest.mark.parametrize(
    ("measure", "is_share"),
    [
        ("won", True),
        ("1 - won", True),
        ("won * door", True),
        ("lead > 0", True),
        ("score", False),
        ("won + 0.5", False),
    ],
)
def test_a_measure_is_a_percentage_by_its_form_and_not_by_the_values_met(measure, is_share):
    answer = bb.query("random", measure, where="turn == 5", games=50, seed=1)
    assert ("%" in repr(answer).splitlines()[-1]) == is_share
    assert answer.estimate.low < answer.estimate.high


def test_an_animal_names_a_group_only_where_groups_are_animals():
    answer = pickle.loads(pickle.dumps(bb.query("random", "won", by=("turn", "card"), games=300, seed=1)))
    assert answer.counts[12, "lion"] == answer.counts[12, 12]
    assert ("lion", "lion") not in answer.counts
