import json
from concurrent.futures import ThreadPoolExecutor

import pytest

import beastbar as bb
from beastbar.formulas import searches
from beastbar.formulas.searches import as_ranges, search
from support import command, python

# It plays as greedy does at 7, and worse the further off it is.
PEAKED = bb.Strategy(
    "aim = 2; after(lead + 0.5 * side(1) + 0.4 * side(2)) + abs(aim - 7) * noise", name="peaked"
)


def tuned(ends=(1, 12), **options):
    return bb.tune(PEAKED, "greedy", ranges={"aim": ends}, **{"deals": 30_000, "seed": 3} | options)


def test_it_finds_a_whole_number_and_scores_it_on_fresh_deals():
    result = tuned()
    assert result.params == {"aim": 7} and type(result.params["aim"]) is int
    assert result.strategy == PEAKED.with_params(aim=7) and str(result.strategy) == "peaked:aim=7"
    assert result.score == bb.compare(result.strategy, "greedy", deals=3000, seed=3).score
    assert result.strategies == (PEAKED.text, None) and 29_000 < result.deals <= 30_000


@pytest.mark.parametrize("ends", [(0.0, 12.0), (0, 12.0), (-40, 60)])
@pytest.mark.slow
def test_it_searches_a_wide_or_real_range(ends):
    aim = tuned(ends, deals=100_000).params["aim"]
    assert aim == pytest.approx(7, abs=0.5) and type(aim) is type(ends[1])


@pytest.mark.heavy
def test_a_parameter_written_as_a_fraction_is_searched_among_all_numbers():
    weighted = bb.Strategy("front = 0.9; after(lead + front * (side(1) + side(2)))")
    whole, real = (
        bb.tune(weighted, "greedy", ranges={"front": ends}, deals=20_000, seed=1)
        for ends in [(0, 1), (0.0, 1.0)]
    )
    assert whole == real and 0 < whole.params["front"] < 1


SEARCH = """
from beastbar.formulas.searches import as_ranges, search
start = {f"p{n}": 0.5 for n in range(24)}
rounds, scores = search(as_ranges(dict.fromkeys(start, (0.0, 1.0)), start), start, 10**6, 1), None
for _ in range(150):
    candidates = rounds.send(scores).candidates
    scores = [-sum(round(1000 * abs(value - 0.3)) for value in each.values()) for each in candidates]
    print(candidates)
"""


@pytest.mark.slow
def test_the_candidates_do_not_depend_on_the_processors_linear_algebra():
    one, other = (python("-c", SEARCH, OPENBLAS_CORETYPE=name).stdout for name in ("Haswell", "Nehalem"))
    assert one.count("\n") == 150 and one == other


@pytest.mark.heavy
def test_scores_are_not_given_to_other_candidates(tmp_path, monkeypatch):
    def press_ctrl_c(done, total):
        if done > total // 2:
            raise KeyboardInterrupt

    ends, path = (0.0, 12.0), tmp_path / "run.json"
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(searches, "_FIRST_SPREAD", 0.1)
        tuned(ends, checkpoint=path, progress=press_ctrl_c)
    assert tuned(ends, checkpoint=path) == tuned(ends)


@pytest.mark.parametrize("budget", [900, 10_000, 10**7])
@pytest.mark.parametrize(
    "ranges", [{"a": (1, 1)}, {"a": (1, 8), "b": (1, 8)}, {"a": (0, 9), "b": (-1.0, 1.0)}]
)
def test_a_search_keeps_to_its_ranges_and_its_budget(ranges, budget):
    rounds, spent = search(as_ranges(ranges, {"a": 50, "b": 0}), {"a": 50, "b": 0}, budget, 1), 0
    with pytest.raises(StopIteration) as stop:
        candidates, deals = next(rounds)
        while True:
            spent += deals * len(candidates)
            assert all(
                low <= each[name] <= high for each in candidates for name, (low, high) in ranges.items()
            )
            candidates, deals = rounds.send([-abs(each["a"] - 1) for each in candidates])
    assert spent <= budget and (budget < 10**7 or stop.value.value["a"] == 1)


@pytest.mark.slow
def test_threads_executors_and_a_resumed_search_agree(tmp_path):
    def press_ctrl_c(done, total):
        if done > total // 2:
            raise KeyboardInterrupt

    ends, path, seen = (0.0, 12.0), tmp_path / "run.json", []
    expected = tuned(ends, threads=1)
    with ThreadPoolExecutor(2) as pool:
        assert tuned(ends, executor=pool) == expected
    with pytest.raises(KeyboardInterrupt) as caught:
        tuned(ends, checkpoint=path, progress=press_ctrl_c)
    assert caught.value.partial.partial and "Partial" in str(bb.load_checkpoint(path))
    assert tuned(ends, checkpoint=path, progress=lambda done, total: seen.append(done)) == expected
    assert seen == sorted(seen) and seen[0] > 10_000
    assert bb.load_checkpoint(path).to_dict() == expected.to_dict()


@pytest.mark.parametrize(
    ("ranges", "message"),
    [
        ({"aym": (1, 2)}, "unknown parameter 'aym'; did you mean 'aim'"),
        ({"aim": (3, 2)}, "the range of aim is empty"),
        ({"aim": (1, float("inf"))}, "an end of aim"),
        ({"aim": 3}, "the range of aim"),
        ({}, "ranges must map"),
    ],
)
def test_a_bad_range_is_named(ranges, message):
    with pytest.raises(ValueError, match=message):
        bb.tune(PEAKED, "random", ranges=ranges)


@pytest.mark.slow
def test_the_command_saves_the_winner_but_not_over_its_input(tmp_path):
    given, better = tmp_path / "peaked.strategy", tmp_path / "better.strategy"
    PEAKED.save(given)
    arguments = ("tune", given, "greedy", "--range", "aim=1..12", "--deals", "30k", "--seed", 3, "--json")
    assert json.loads(command(*arguments, "-o", better).stdout) == tuned().to_dict()
    assert better.read_text() == PEAKED.text.replace("aim = 2", "aim = 7")
    assert command(*arguments, "-o", given).returncode == 2 and given.read_text() == PEAKED.text
    assert "must end in .strategy" in command(*arguments, "-o", tmp_path / "better").stderr


def test_whole_and_real_ranges_are_told_apart(tmp_path):
    assert "whole numbers" in str(tuned((1, 12), checkpoint=tmp_path / "run.json"))
    with pytest.raises(ValueError, match="other settings"):
        tuned((1.0, 12.0), checkpoint=tmp_path / "run.json")
