"""A checkpoint resumes with the policy that began it, and with none that plays otherwise."""

import functools
import importlib
import itertools
import json
import sys
import types
from concurrent.futures import ThreadPoolExecutor

import pytest

import beastbar as bb
from beastbar import arena
from beastbar.cli.code_files import FilePolicy
from beastbar.runs import runner, samples

# Each defines `play`, and is edited by putting another digit in the place of @@.
POLICIES = {
    "body": "def play(view, rng): return nth(view, @@)",
    "class attribute": "class P:\n k = @@\n"
    " def __call__(self, view, rng): return nth(view, self.k)\nplay = P()",
    "state": "class P:\n def pick(self, view, rng): return nth(view, self.k)\n"
    "p = P(); p.k = @@; play = p.pick",
    "closure": "def make(k):\n return lambda view, rng: nth(view, k)\nplay = make(@@)",
    "inherited": "class B:\n def __call__(self, view, rng): return nth(view, @@)\n"
    "class C(B): pass\nplay = C()",
    "global": "K = @@\ndef play(view, rng): return nth(view, K)",
    "helper": "def helper(): return @@\ndef play(view, rng): return nth(view, helper())",
    "partial": "import functools\nplay = functools.partial(lambda k, view, rng: nth(view, k), @@)",
    "last move only": "K = @@\ndef play(view, rng): return nth(view, K * (len(view.history) > 19))",
}


def nth(view, n):
    return view.legal_moves()[-n]


def defined(text, folder, has_source=True):
    path = folder / f"policy{len(list(folder.iterdir()))}.py"
    path.write_text(text if has_source else "")
    exec(compile(text, path, "exec"), members := {"__name__": path.stem, "nth": nth})
    return members["play"]


def simulated(policy, path):
    return bb.simulate([policy, "random"], games=5, seed=1, checkpoint=path)


@pytest.mark.parametrize("has_source", [True, False])
@pytest.mark.parametrize("kind", POLICIES)
def test_only_an_edit_is_refused(kind, has_source, tmp_path):
    texts = [POLICIES[kind].replace("@@", digit) + "\n" for digit in "01"]
    first, moved, edited = (
        defined(text, tmp_path, has_source) for text in (texts[0], "# moved down\n" + texts[0], texts[1])
    )
    path = tmp_path / "run.json"
    result, stored = simulated(first, path), path.read_bytes()
    with pytest.raises(ValueError, match="code of a policy or a value that it uses has changed"):
        simulated(edited, path)
    assert path.read_bytes() == stored and simulated(moved, path) == result


@pytest.mark.parametrize("kind", ["body", "inherited", "class attribute"])
def test_an_edit_of_its_own_source_changes_its_digest(kind, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    digests = []
    for number, digit in enumerate("001"):
        (tmp_path / f"edited{number}.py").write_text(POLICIES[kind].replace("@@", digit) + "\n")
        importlib.invalidate_caches()
        digests.append(samples.source_digest(importlib.import_module(f"edited{number}").play))
        del sys.modules[f"edited{number}"]
    assert digests[0] == digests[1] != digests[2]


CALLS = 0


def counts_its_calls(model=None):
    if model:
        table = model.table

    def play(view, rng):
        global CALLS
        CALLS += 1
        return table[view] if model else nth(view, 0)

    return play


def test_a_counter_or_an_unset_variable_is_no_edit(tmp_path):
    assert simulated(counts_its_calls(), tmp_path / "run.json") == simulated(
        counts_its_calls(), tmp_path / "run.json"
    )


def test_an_edit_of_its_own_source_is_refused_however_rarely_it_matters(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path[:])
    text = "def play(view, rng):\n    return view.legal_moves()[-(rng.random() < {})]\n"

    def from_the_command_line(rate):
        (tmp_path / "mine.py").write_text(text.format(rate))
        return FilePolicy(f"{tmp_path / 'mine.py'}:play")

    for number, make in enumerate([lambda rate: defined(text.format(rate), tmp_path), from_the_command_line]):
        simulated(make(1e-9), tmp_path / f"{number}.json")
        with pytest.raises(ValueError, match="policy_code differs"):
            simulated(make(2e-9), tmp_path / f"{number}.json")


def nth_move(view, rng, *, data):
    return view.legal_moves()[data()]


def nth_action(observations, masks, rng, *, data):
    return [mask.nonzero()[0][data()] for mask in masks]


def one(data):
    return functools.partial(nth_move, data=data)


RUNS = {
    "simulate": lambda data, **how: bb.simulate([one(data), "random"], games=20, **how),
    "batches": lambda data, **how: bb.compare(
        bb.BatchPolicy(functools.partial(nth_action, data=data)), "random", deals=2, **how
    ),
    "exploitability": lambda data, **how: bb.exploitability(
        one(data), from_turn=21, positions=1, samples=1, rules=bb.Rules(hand_size=2), **how
    ),
    "arena": lambda data, **how: arena.simulate([one(data), "tight"], hands=5, **how),
    "arena compare": lambda data, **how: arena.compare(one(data), "tight", deals=5, **how),
    "arena tune": lambda data, **how: arena.tune(
        "strategy: w = 1; w * stacks", one(data), ranges={"w": (0, 1)}, deals=1000, **how
    ),
}


@pytest.mark.parametrize("kind", RUNS)
def test_a_changed_data_file_is_noticed(kind, tmp_path):
    path, file = tmp_path / "run.json", tmp_path / "data.txt"

    def run(content):
        file.write_text(content)
        return RUNS[kind](functools.cache(lambda: int(file.read_text())), seed=2, checkpoint=path)

    result, stored = run("0"), path.read_bytes()
    with pytest.raises(ValueError, match="plays its first games otherwise"):
        run("-1")
    assert path.read_bytes() == stored and run("0") == result


def test_the_sample_is_the_first_seconds_however_the_games_were_cut(tmp_path, monkeypatch):
    def press_ctrl_c(done, total):
        if done > 20:
            raise KeyboardInterrupt

    # Each look at this clock is a second later, so the sample ends after a chunk or two.
    monkeypatch.setattr(runner, "time", types.SimpleNamespace(monotonic=itertools.count(1).__next__))
    run = functools.partial(bb.simulate, [one(int), "random"], games=3000, seed=1)
    path = tmp_path / "run.json"
    with pytest.raises(KeyboardInterrupt):
        run(checkpoint=path, progress=press_ctrl_c)
    with ThreadPoolExecutor(2) as pool:
        assert run(checkpoint=path, executor=pool) == run()
    assert 0 < json.loads(path.read_text())["sample"][0] < 3000


def test_a_value_that_does_not_change_its_play_is_no_edit(tmp_path):
    calls = itertools.count()

    def counting(view, rng):
        next(calls)
        return nth(view, 0)

    assert simulated(counting, tmp_path / "run.json") == simulated(counting, tmp_path / "run.json")
