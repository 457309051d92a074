import json

import pytest

import beastbar as bb
from beastbar.common import checks
from support import command, interrupted


@pytest.mark.parametrize("text", ["10M", "10m", "1e7", "10_000_000", "10,000,000", "0.01B", "10000k"])
def test_counts_as_people_type_them(text):
    assert checks.count("games", text) == 10_000_000


def test_json_is_the_result_s_dict():
    run = command(
        "simulate", "greedy", "random", "--games", "2k", "--seed", 7, "--scoring", "points", "--json"
    )
    result = bb.simulate(["greedy", "random"], games=2000, seed=7, rules=bb.Rules(scoring="points"))
    assert (json.loads(run.stdout), run.stderr) == (result.to_dict(), "")


@pytest.mark.slow
def test_a_policy_from_a_file_whose_name_stays_text(tmp_path):
    path = tmp_path / "[red]mine\x1b.py"
    path.write_text(
        "def play(view, rng):\n    return view.legal_moves()[0]\ndef bad(view, rng):\n    1 / 0\n"
    )
    run = command("simulate", f"{path}:play", "random", "--games", 5, "--seed", 7, COLUMNS="300")
    for part in ("[red]mine\\x1b.py:play", "seed 7", "By turn order", "mean score", "games/s"):
        assert part in run.stdout
    run = command("simulate", f"{path}:bad", "random", "--seed", 7)
    assert run.returncode == 2 and "line 4: ZeroDivisionError" in run.stderr and "game 0" in run.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("simulate gredy random", "did you mean 'greedy'"),
        ("simulate random random --games 1e99", "--games must be"),
        ("simulate random random --game 5", "--games"),
        ("simulate random random --scoring lion=x", "species=points"),
        ("simulate missing.py:play random", "missing.py: No such file"),
    ],
)
@pytest.mark.slow
def test_bad_usage_exits_with_2(arguments, message):
    run = command(*arguments.split())
    assert (run.returncode, run.stdout) == (2, "")
    assert message in run.stderr and "Traceback" not in run.stderr


def test_an_unknown_kernel_is_bad_usage():
    run = command("bench", BEASTBAR_KERNEL="quantum")
    assert run.returncode == 2 and "portable" in run.stderr and "Traceback" not in run.stderr


@pytest.mark.slow
def test_bench_names_the_kernel():
    figures = json.loads(command("bench", "--json", BEASTBAR_KERNEL="portable").stdout)
    assert figures["kernel"] == "portable" and min(figures["games_per_second"].values()) > 0


@pytest.mark.slow
def test_ctrl_c_prints_the_result_so_far():
    run = interrupted(
        "import sys; from beastbar.cli import main\n"
        "sys.argv[1:] = 'simulate random random --games 1T --json'.split()\n"
        "from rich.progress import Progress\n"
        "Progress.update = lambda *_, **__: signal.raise_signal(signal.SIGINT)\n"
        "main()"
    )
    result = json.loads(run.stdout)
    assert run.returncode == 130 and result["partial"] and 0 < result["games"] < 10**12
