import contextlib
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pyarrow.parquet
import pytest
from typer.testing import CliRunner

import beastbar as bb
from beastbar import arena
from beastbar.bar.networks import files
from beastbar.cli.app import app
from support import command, python

CHART = """Animal,Lion,Слон,Wolf,Bear
Lion,,22,12,15
Слон,8,,1,15
Wolf,18,29,,15
Bear,15,15,15,
"""


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("USERPROFILE" if os.name == "nt" else "HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())  # a policy file adds its folder
    Path("c.csv").write_text(CHART, encoding="utf-8")
    Path("p.py").write_text("def f(view, rng):\n    return view.legal_moves()[0]\n")
    return tmp_path


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


@pytest.mark.parametrize(
    "arguments",
    [
        "arena solve --chart c.csv -o c.csv",
        "arena solve --chart ~/c.csv -o soft.csv",
        "arena solve --chart hard.csv -o here/c.csv",
        "arena simulate random random --chart c.csv --checkpoint ~/c.csv",
        "arena simulate s.json random --checkpoint ./s.json",
        "report p.py:f -o p.py",
        "report q.py:f -o neighbour_of_q.py",
        "study animals ~/p.py:f --checkpoint p.py",
        "compare random p.py:f --checkpoint p.py",
        "tournament random p.py:f --checkpoint p.py",
        "simulate p.py:f random --games-out p.csv",
        "simulate random random --games-out=~/new.csv --moves-out here/new.csv",
        "simulate random random --games-out c.csv --moves-out hard.csv",
        "simulate random random --games-out new.csv --checkpoint ~/new.csv",
    ],
)
@pytest.mark.slow
def test_no_output_is_an_input_or_another_output(home, arguments):
    Path("soft.csv").symlink_to("c.csv")
    Path("here").symlink_to(".")
    os.link("c.csv", "hard.csv")
    os.link("p.py", "p.csv")
    Path("neighbour_of_q.py").write_text(Path("p.py").read_text())
    Path("q.py").write_text("from neighbour_of_q import f\n")
    if "s.json" in arguments:
        arena.solve(arena.Chart.load("c.csv"), tolerance=0.5).save("s.json")
    before = contents(home)
    assert "is the same file as" in str(CliRunner().invoke(app, arguments).exception)
    assert contents(home) == before


def test_a_checkpoint_under_the_home_folder_is_known_as_resumed(home):
    runs = [CliRunner().invoke(app, "simulate random random --games 9 --checkpoint=~/r.json") for _ in "12"]
    assert [(run.exit_code, "games/s" in run.output) for run in runs] == [(0, True), (0, False)]


@pytest.mark.parametrize(
    ("arguments", "field"),
    [
        ("simulate random random --games 500 --moves-out out.csv", "seed"),
        ("simulate random random --games 500 --games-out out.parquet", "seed"),
        ("simulate random random --games 500 --checkpoint out.json", "seed"),
        ("arena solve --chart c.csv --tolerance 0.5 -o out.json", "exploitability"),
        pytest.param("report random --games 200 -o out.html", "balance", marks=pytest.mark.slow),
    ],
)
@pytest.mark.slow
def test_a_failed_write_names_its_file_and_keeps_the_result(home, arguments, field):
    before = contents(home)
    full_disk = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))"
    run = python("-Bc", f"{full_disk}; from beastbar.cli import main; main()", *arguments.split(), "--json")
    assert run.returncode == 2 and f"{arguments.split()[-1]}: File too large" in run.stderr
    assert field in json.loads(run.stdout) and contents(home) == before


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send SIGTERM to another process")
def test_sigterm_while_writing_keeps_the_result_and_leaves_no_draft(home):
    before = contents(home)
    arguments = ["simulate", "random", "random", "--games", "1M", "--moves-out", "m.csv", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-m", "beastbar", *arguments], **pipes) as process:
        try:
            while process.poll() is None and not any(map(has_content, home.glob(".m.csv*.tmp"))):
                time.sleep(0.02)
            process.send_signal(signal.SIGTERM)
            out, errors = process.communicate(timeout=30)
        finally:
            process.kill()
    assert (process.returncode, errors) == (130, "Interrupted. m.csv was not written.\n")
    assert json.loads(out)["games"] == 10**6 and contents(home) == before


def has_content(path):
    try:
        return path.stat().st_size > 0
    except FileNotFoundError:  # the trial draft that tests the folder
        return False


def test_a_name_that_the_terminal_lacks_is_escaped(home):
    run = command("arena", "odds", "--chart", "c.csv", PYTHONIOENCODING="ascii")
    assert run.returncode == 0 and "\\u0421\\u043b" in run.stdout


@pytest.mark.parametrize(
    "arguments",
    [
        "train --games 1 -o s.strategy",
        "train --games 1 -o game.json",
        "report -o c.csv",
        "simulate random random --games-out c.csv",
        "arena solve -o game.json",
        "arena solve -o p.py",
        "simulate random random --plot game.png",
        "tune s.strategy random --range w=1..2 -o game.strategy",
    ],
)
def test_no_command_replaces_a_file_of_another_kind(home, arguments):
    Path("s.strategy").write_text("w = 1; w * card")
    for name in ("game.json", "game.png", "game.strategy"):
        bb.Game().save(name)
    before = contents(home)
    assert "must not replace" in str(CliRunner().invoke(app, arguments).exception)
    assert contents(home) == before


@pytest.mark.parametrize(
    "arguments",
    [
        "train --games 1 -o out.npz",
        "report random --games 100 -o out.html",
        "simulate random random --games 9 --games-out out.csv --moves-out out.parquet --plot out.svg",
        "arena solve --chart c.csv --tolerance 0.5 -o out.json --plot out.pdf",
        "tune 'strategy: w = 1; w * card' random --range w=1..2 --deals 1k -o out.strategy --plot out.png",
    ],
)
@pytest.mark.slow
def test_a_command_replaces_its_own_earlier_output(home, arguments):
    assert [CliRunner().invoke(app, arguments).exception for _ in "12"] == [None, None]
    assert not list(home.glob(".*"))


@pytest.mark.parametrize(
    ("arguments", "reader"),
    [
        ("show game.json", "beastbar replay game.json"),
        ("replay run.json", "beastbar show run.json"),
        ("follow --resume run.json", "beastbar show run.json"),
        ("replay s.strategy", "beastbar compare s.strategy"),
        ("compare learned:weights=game.json random", "beastbar replay game.json"),
        ("arena odds --chart run.json", "beastbar show run.json"),
        ("arena simulate game.json tight", "beastbar replay game.json"),
    ],
)
def test_a_file_of_another_kind_is_refused_with_the_command_that_reads_it(home, arguments, reader):
    Path("s.strategy").write_text("card")
    bb.Game().save("game.json")
    bb.simulate(["random"] * 2, games=1, checkpoint="run.json")
    assert reader in str(CliRunner().invoke(app, arguments).exception)


@contextlib.contextmanager
def started(arguments, is_busy):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-m", "beastbar", *arguments.split()], **pipes) as process:
        try:
            while process.poll() is None and not is_busy():
                time.sleep(0.02)
            yield process
        finally:
            process.kill()


@pytest.mark.parametrize(
    ("first", "second", "file"),
    [
        ("follow --order red,blue --me blue --hand 1,2,3,4", "follow --resume {}", "followed-game-1.json"),
        ("train --games 1G -o w.npz --checkpoint c.json", "train --games 1 -o w.npz", "c.json"),
        ("simulate random random --games 1T --checkpoint c.json",) * 2 + ("c.json",),
    ],
)
@pytest.mark.slow
def test_a_file_has_one_writer_at_a_time(home, first, second, file):
    with started(first, Path(file).exists):
        run = command(*second.format(file).split())
    assert run.returncode == 2 and "Another command is writing this file" in run.stderr


@pytest.mark.slow
def test_a_later_run_clears_the_draft_of_one_that_was_killed(home):
    with started(
        "simulate random random --games 9M --moves-out m.csv",
        lambda: any(map(has_content, home.glob(".m*.tmp"))),
    ):
        pass
    assert any(map(has_content, home.glob(".m*.tmp")))
    assert CliRunner().invoke(app, "simulate random random --games 9 --games-out other.csv").exit_code == 0
    assert not list(home.glob(".*"))


@pytest.mark.parametrize(("is_there", "kept"), [(False, "w.npz"), (True, "w-partial-1.npz")])
@pytest.mark.slow
def test_ctrl_c_in_train_keeps_the_weights_whose_score_it_prints(home, is_there, kept):
    if is_there:
        bb.train(games=1).save("w.npz")
    before = contents(home)
    with started(
        "train --admit 1 --games 1G -o w.npz --checkpoint c.json --json", Path("c.json").exists
    ) as process:
        process.send_signal(signal.SIGTERM)
        out, errors = process.communicate(timeout=60)
    assert f"The result so far is in {kept}" in errors and before.items() <= contents(home).items()
    assert json.loads(out)["networks"] == [[str(files.read(kept))]]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no file names that are bytes")
def test_a_name_that_is_not_unicode_can_be_written(home):
    strategy, path = os.fsdecode(b"gr\xf6\xdfe.strategy"), os.fsdecode(b"z\xfcge.parquet")
    Path(strategy).write_text("card")
    bb.simulate([strategy, "random"], games=2).write_moves(path)
    with Path(path).open("rb") as file:
        assert pyarrow.parquet.read_table(file)["policy"][0].as_py().startswith("gr")


@pytest.mark.slow
def test_another_program_s_parquet_file_is_not_replaced(tmp_path):
    ours, theirs = tmp_path / "ours.parquet", tmp_path / "theirs.parquet"
    pyarrow.parquet.write_table(pyarrow.table({"salary": [1, 2]}), theirs)
    runs = [
        command("simulate", "greedy", "random", "--games", 9, "--games-out", path)
        for path in (ours, ours, theirs)
    ]
    assert [run.returncode for run in runs] == [0, 0, 2]
    assert pyarrow.parquet.read_table(theirs).column_names == ["salary"]
