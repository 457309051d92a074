import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from typer.testing import CliRunner

from beastbar import arena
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
    monkeypatch.setenv("HOME", str(tmp_path))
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


def test_sigterm_while_writing_keeps_the_result_and_leaves_no_draft(home):
    before = contents(home)
    arguments = ["simulate", "random", "random", "--games", "1M", "--moves-out", "m.csv", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-m", "beastbar", *arguments], **pipes) as process:
        try:
            while process.poll() is None and not any(map(has_content, home.glob(".m.csv*"))):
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
