import errno
import functools
import json
import os
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

import beastbar as bb
from beastbar.bar.analysis.studies.registry import STUDIES
from support import any_move, command, first_move, python

RUNS = {
    "simulate": lambda **options: bb.simulate(["greedy", "random"], games=30_000, **options),
    "precision": lambda **options: bb.compare("greedy", "random", precision=0.005, **options),
    "openings": lambda **options: bb.opening_study("random", deals=30_000, **options),
}


def press_ctrl_c(done, total):
    if done > 200:
        raise KeyboardInterrupt


def interrupt(kind, path):
    with pytest.raises(KeyboardInterrupt) as caught:
        RUNS[kind](seed=5, checkpoint=path, progress=press_ctrl_c)
    return caught.value.partial


@pytest.mark.parametrize("kind", RUNS)
def test_an_interrupted_run_goes_on_to_the_same_result(kind, tmp_path):
    path, seen = tmp_path / "run.json", []
    partial = interrupt(kind, path)
    assert partial.partial and "Partial" in str(partial)
    assert bb.load_checkpoint(path).to_dict() == partial.to_dict()
    unbroken = RUNS[kind](seed=5).to_dict()
    assert RUNS[kind](checkpoint=path, progress=lambda done, total: seen.append(done)).to_dict() == unbroken
    assert min(seen) > 200
    assert RUNS[kind](checkpoint=path, progress=press_ctrl_c).to_dict() == unbroken  # nothing is left to play


@pytest.mark.slow
def test_a_killed_command_goes_on_to_the_same_result(tmp_path):
    path = tmp_path / "run.json"
    arguments = [
        "simulate",
        "greedy",
        "random",
        "--games",
        "200k",
        "--seed",
        "1",
        "--json",
        "--checkpoint",
        path,
    ]
    dies_after_saving = (
        "import os, signal; from beastbar.cli import main; from beastbar.runs import checkpoints\n"
        "write = checkpoints.write\n"
        "checkpoints.write = lambda *arguments: (write(*arguments), os.kill(os.getpid(), signal.SIGKILL))\n"
        "main()"
    )
    assert python("-c", dies_after_saving, *arguments).returncode == -signal.SIGKILL
    so_far, whole = bb.load_checkpoint(path), bb.simulate(["greedy", "random"], games=200_000, seed=1)
    assert so_far.partial and 0 < so_far.games < whole.games
    assert json.loads(command(*arguments).stdout) == whole.to_dict()
    assert list(tmp_path.iterdir()) == [path]


def test_a_checkpoint_needs_no_flock(tmp_path, monkeypatch):
    def unsupported(*arguments):
        raise OSError(errno.ENOLCK, "No locks available")

    def start_another(done, total):
        with ThreadPoolExecutor(1) as pool, pytest.raises(OSError, match="Another command is writing"):
            pool.submit(run).result()

    if os.name != "nt":  # Windows has none to take away
        monkeypatch.setattr("fcntl.flock", unsupported)
    run = functools.partial(bb.simulate, ["random"] * 2, games=1, seed=1, checkpoint=tmp_path / "run.json")
    assert run(progress=start_another) == bb.load_checkpoint(tmp_path / "run.json")


@pytest.mark.parametrize(
    ("spoil", "changes", "message"),
    [
        (lambda text: text[:-40], {}, "cut short"),
        (lambda text: text.replace('"done": ', '"done": 1'), {}, "checksum"),
        (lambda text: "my notes", {}, "not a beastbar-checkpoint"),
        (str, {"seed": 6}, "it has seed 5, not 6"),
        (str, {"rules": bb.Rules(hand_size=3)}, "other settings"),
        (lambda text: text.replace(bb.__version__, "0.0.1"), {}, "cannot resume"),
    ],
)
def test_a_wrong_checkpoint_is_refused_and_left_as_it_is(tmp_path, spoil, changes, message):
    path = tmp_path / "run.json"
    interrupt("simulate", path)
    path.write_text(spoiled := spoil(path.read_text()))
    with pytest.raises(ValueError, match=message):
        RUNS["simulate"](checkpoint=path, **changes)
    assert path.read_text() == spoiled


def test_another_function_of_the_same_name_does_not_resume(tmp_path):
    bb.simulate([lambda view, rng: first_move(view, rng), "random"], games=2, checkpoint=tmp_path / "run")
    with pytest.raises(ValueError, match="policy_code"):
        bb.simulate([lambda view, rng: any_move(view, rng), "random"], games=2, checkpoint=tmp_path / "run")


@pytest.mark.parametrize(
    "arguments",
    [
        "simulate random random --games 1T --checkpoint {}.json",
        "simulate random random --games 1T --moves-out {}.csv",
        "report expert --games 1T -o {}.html",
    ],
)
@pytest.mark.slow
def test_an_unwritable_path_is_reported_before_the_work(arguments, tmp_path):
    run = command(*arguments.format(tmp_path / "missing" / "file").split())
    assert run.returncode == 2 and "missing/file." in run.stderr


@pytest.mark.parametrize("topic", STUDIES)
def test_each_study_opens_as_itself(topic, tmp_path):
    study, path = STUDIES[topic], tmp_path / "run.json"
    result = study.run("random", checkpoint=path, **{study.size_option: 100})
    assert json.loads(path.read_text())["settings"]["kind"] == topic
    assert bb.load_checkpoint(path).to_dict() == result.to_dict()
