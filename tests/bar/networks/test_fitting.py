"""Whatever needs a network gets one that fits its rules."""

import json
import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import filelock
import pytest
from hypothesis import given

import beastbar as bb
from beastbar.bar.game import encoding
from beastbar.bar.networks import files, fitting, shipped
from beastbar.bar.networks.learning import Trainer
from beastbar.bar.networks.network import LARGE, SMALL
from beastbar.display.waiting import watched_by
from beastbar.model.bar.rules import printed_points
from beastbar.storage import cache
from support import any_rules, command, forget_players, refuse_to_train

RULES = bb.Rules(queue_size=4, admit=1)
SETUP = encoding.setup(RULES, 2)
VIEW = bb.View.from_position(hand=["lion", "parrot", "seal", "zebra"], rules=RULES)


def forget():
    fitting._trained.cache_clear()
    fitting._strongest.cache_clear()
    forget_players()


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("BEASTBAR_CACHE", str(tmp_path / "cache"))
    forget()
    yield tmp_path / "cache"
    forget()


@pytest.fixture
def trainings(monkeypatch):
    """The rules of each training that begins."""
    begun, take_steps = [], Trainer.take_steps
    monkeypatch.setattr(
        Trainer, "take_steps", lambda self, *rest: begun.append(self.rules) or take_steps(self, *rest)
    )
    return begun


def fitted():
    forget()
    return fitting.network_for(SETUP, "small")


USES = {
    **{
        name: lambda name=name: bb.policy(name).choose(VIEW)
        for name in ("learned", "strong", "search", "ismcts", "expert", "master")
    },
    "a formula": lambda: bb.Strategy("-learned").choose(VIEW),
    "a habit": lambda: bb.Strategy("card; strong").choose(VIEW),
    "rate": lambda: bb.Strategy("learned").rate([VIEW.observation()], rules=RULES),
    "a query": lambda: bb.query("greedy", "learned", games=10, rules=RULES),
    "advice": lambda: bb.advise(VIEW),
    "a batch": lambda: bb.Batch(2, rules=RULES).choose("strong"),
    "the other side of a study": lambda: bb.balance_study(games=10, versus=RULES),
}


@pytest.mark.parametrize("use", USES)
@pytest.mark.heavy
def test_each_use_trains_once_and_then_finds_the_network_kept(use, trainings):
    USES[use]()
    forget()
    USES[use]()
    assert trainings == [RULES]


def test_nothing_is_trained_that_is_shipped_not_needed_or_given(trainings, folder, tmp_path):
    printed = dict(zip(bb.Species, (4, 4, 4, 3, 3, 2, 4, 3, 2, 3, 2, 2), strict=True))
    for rules in (bb.Rules(), bb.Rules(scoring=printed), bb.Rules(scoring="points", set_aside=4)):
        bb.simulate(["strong", "learned", "greedy"], games=2, rules=rules)
    bb.simulate(["greedy", bb.Strategy("card")], games=2, rules=RULES)
    with pytest.raises(ValueError, match="threads"):
        bb.simulate(["strong"] * 2, rules=RULES, threads=0)
    assert not trainings and not folder.exists()
    training = bb.train(RULES, games=5000, seed=1)
    training.save(tmp_path / "mine.npz")
    result = bb.simulate([f"strong:weights={tmp_path / 'mine.npz'}", "greedy"], games=2, rules=RULES)
    assert result.networks == (*training.networks, ()) and not folder.exists()


@given(any_rules())
def test_the_rules_of_a_setup_give_that_setup(rules):
    assert encoding.setup(encoding.rules_of(encoding.setup(rules, 2)), 2) == encoding.setup(rules, 2)


def test_a_result_records_each_player_s_networks(tmp_path):
    study = bb.balance_study(["learned", "random"], games=10, versus=RULES, checkpoint=tmp_path / "run.json")
    (usual, house), none = study.networks
    assert "count scoring, hands of 4)" in usual and none == () and not study.notes
    assert house.startswith(fitted().digest()) and str(RULES) in house
    assert bb.load_checkpoint(tmp_path / "run.json").networks == study.networks


@pytest.mark.parametrize("fault", ["cut short", "one byte", "empty", "another network", "a folder"])
@pytest.mark.heavy
def test_a_damaged_file_is_trained_again(fault, folder, trainings):
    right = fitted()
    (path,) = folder.glob("*.npz")
    data = path.read_bytes()
    if fault == "another network":
        bb.train(RULES, games=5000, seed=1).save(path)
    elif fault == "a folder":
        path.unlink()
        path.mkdir()
    else:
        path.write_bytes(
            {"cut short": data[:9000], "one byte": data[:9000] + b"?" + data[9001:], "empty": b""}[fault]
        )
    trainings.clear()
    assert fitted() == right == fitted()
    assert len(trainings) == 1 + (fault == "a folder")


def test_a_cache_that_cannot_be_written_changes_nothing(monkeypatch, tmp_path):
    right = fitted()
    (tmp_path / "a file").touch()
    monkeypatch.setenv("BEASTBAR_CACHE", str(tmp_path / "a file" / "cache"))
    assert fitted() == right


def test_an_interrupted_training_leaves_nothing_behind(folder, monkeypatch, tmp_path):
    def interrupt(task, share):
        if share > 0.5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), watched_by(interrupt):
        fitted()
    assert not list(folder.glob("*.npz"))
    again = fitted()
    monkeypatch.setenv("BEASTBAR_CACHE", str(tmp_path / "another"))
    assert fitted() == again


def test_the_cache_keeps_to_its_limit_and_to_its_own_files(folder, monkeypatch, trainings):
    fitted()
    (first,) = folder.glob("*.npz")
    (folder / "network-mine.npz").write_bytes(bytes(10**6))
    monkeypatch.setattr(cache, "SIZE_LIMIT", int(2.5 * first.stat().st_size))
    for admit in (2, 3):
        fitting.network_for(encoding.setup(bb.Rules(queue_size=4, admit=admit), 2), "small")
        os.utime(first, (0, 0))
        fitted()
    assert (
        len(trainings) == 3
        and len(list(folder.glob("*.npz"))) == 3
        and (folder / "network-mine.npz").exists()
    )


def test_progress_is_shown_in_a_notebook_and_announced_elsewhere(capsys, monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "ipykernel", sys)  # importing it makes no notebook
    fitted()
    assert capsys.readouterr().err == f"Training a network, once, for 2 players and {RULES}.\n"
    monkeypatch.setattr("builtins.__IPYTHON__", True, raising=False)
    monkeypatch.setenv("BEASTBAR_CACHE", str(tmp_path / "another"))
    fitted()
    shown = capsys.readouterr().err
    assert shown.count("\r") > 10 and shown.endswith("100%\n")


@pytest.mark.slow
@pytest.mark.parametrize(
    "policy",
    ["strong", bb.Strategy("card != lion; learned"), bb.Strategy("learned > -9; strong")],
    ids=["built-in", "lines", "lines and last line"],
)
def test_workers_get_the_network_from_the_caller(policy):
    run = {"games": 40, "seed": 1, "rules": RULES}
    with ProcessPoolExecutor(2, get_context("spawn"), refuse_to_train) as pool:
        result = bb.simulate([policy, "greedy"], **run, executor=pool)
    assert result == bb.simulate([policy, "greedy"], **run)


@pytest.mark.slow
def test_of_two_processes_one_trains_and_both_get_the_network():
    code = (
        "import beastbar as bb; from beastbar.bar.networks import fitting; fitting.WORK = 40\n"
        "print(bb.simulate(['strong'] * 2, games=99, seed=1, rules=bb.Rules(admit=1)).to_dict())"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    processes = [subprocess.Popen([sys.executable, "-c", code], **pipes) for _ in range(2)]
    (one, said), (other, said_too) = (process.communicate(timeout=100) for process in processes)
    assert one == other != "" and (said + said_too).count("Training") == 1


@pytest.mark.slow
def test_the_answers_under_a_short_queue_are_those_of_a_trained_player():
    study = command(
        "study", "openings", "--queue-size", 4, "--admit", 1, "--deals", "20k", "--seed", 1, "--json"
    )
    gains = json.loads(study.stdout)["lead_gain"]
    assert gains["parrot"]["high"] < 0 < gains["monkey"]["low"]


@pytest.mark.parametrize(("hand_size", "deals"), [(12, "1 different deal,"), (11, "144 different deals")])
def test_among_few_deals_strong_varies_its_play_and_the_result_says_how_few(hand_size, deals):
    result = bb.simulate(["strong"] * 2, games=300, seed=1, first=0, rules=bb.Rules(hand_size=hand_size))
    assert deals in result.notes[0] and len(set(map(bytes, result.arrays("moves")["moves"]))) > 100
    start = bb.Game(seed=1, rules=result.rules).view(0)
    assert deals in bb.rollouts(start, "greedy", games=5, seed=1).notes[0]


@pytest.mark.heavy
def test_a_large_network_is_kept_where_it_outplays_the_one_that_fits(monkeypatch):
    monkeypatch.setattr(fitting, "MATCH_DEALS", 300)
    monkeypatch.setattr(fitting, "WORK", 20)
    doubled = bb.Rules(scoring={species: 2 * printed_points(species) for species in bb.Species})
    sums = [fitting.network_for(encoding.setup(rules, 2), "large").shape.sums for rules in (doubled, RULES)]
    assert sums == [LARGE.sums, SMALL.sums]


@pytest.mark.parametrize("policy", ["strong", "strategy: card != lion; strong"])
def test_both_sides_of_a_balance_study_are_played_with_networks_of_one_size(policy):
    study = bb.balance_study(policy, games=500, versus=RULES, seed=1)
    assert [f"({SMALL.sums} sums" in network for network in study.networks[0]] == [True, True]
    assert "small networks" in study.notes[0]
    on_small = policy.replace("strong", f"strong:weights={shipped.path_of('count', 2, 'small')}")
    if ";" not in policy:  # a strategy's last line takes no options
        assert study.base == bb.balance_study(on_small, games=500, seed=1).base
    assert study.base != bb.balance_study(policy, games=500, seed=1).base
    assert not bb.balance_study(policy, games=5, versus=bb.Rules(scoring="points"), seed=1).notes


def test_weights_that_did_not_improve_keep_the_rules_that_they_were_trained_for():
    training = bb.train(RULES, games=1, seed=1)
    assert not training.improved and "stronger without these weights" in training.notes[0]
    assert "trained for other rules" in bb.simulate([training.policy] * 2, games=1, rules=RULES).notes[0]
    assert not bb.simulate([training.policy] * 2, games=1).notes


def test_a_typed_scoring_changes_the_printed_points():
    rules = json.loads(
        command("simulate", "random", "random", "--games", 9, "--scoring", "lion=5", "--json").stdout
    )
    assert list(rules["rules"]["scoring"].values()) == [4, 4, 4, 3, 3, 2, 4, 3, 2, 3, 2, 5]


@pytest.mark.parametrize("version", ["raises", "gives a tilde"])
def test_with_no_home_folder_it_just_trains(version, monkeypatch, tmp_path):
    def homeless(*arguments, **options):
        if version == "raises":
            raise RuntimeError("Could not determine home directory.")
        return Path("~/.cache/beastbar")

    monkeypatch.delenv("BEASTBAR_CACHE")
    monkeypatch.setattr("platformdirs.user_cache_path", homeless)
    monkeypatch.chdir(tmp_path)
    assert fitted().rules == RULES and not list(tmp_path.iterdir())


def test_a_wait_for_another_run_s_training_is_announced_at_once():
    network, tasks = fitted(), []
    other = filelock.FileLock(cache.folder() / "training-00.lock")

    def let_the_other_finish(task, share):
        tasks.append(task)
        other.release()

    with other, watched_by(let_the_other_finish):
        assert cache.kept_or_trained("0" * 16, lambda: network, files.read, files.write) == network
    assert tasks[0] == "Waiting for a training that is under way"
