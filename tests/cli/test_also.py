"""The option that names a study's other players."""

import json

import pytest

from beastbar.cli.options import split_policies
from support import command


@pytest.mark.parametrize(
    "policies",
    [
        ["greedy", "learned"],
        ["search:worlds=4,depth=2", "greedy", "mine.strategy:a=1, b=2", "file.py:play"],
        ["greedy", "strategy: max(card, 3), lead"],
        ["strategy: max(card, 3)"],
    ],
)
def test_commas_inside_a_policy_do_not_split_it(policies):
    assert split_policies(",".join(policies)) == policies


@pytest.mark.parametrize(
    ("arguments", "others"),
    [
        ("", ["greedy", "learned"]),
        ("strong", []),
        ("--also none", []),
        ("random --also greedy,learned --also {}:play", ["greedy", "learned", "{}:play"]),
    ],
)
def test_who_else_plays(arguments, others, tmp_path):
    path = tmp_path / "mine.py"
    path.write_text("def play(view, rng):\n    return view.legal_moves()[0]\n")
    run = command(
        "study", "balance", *(word.format(path) for word in arguments.split()), "--games", 4, "--json"
    )
    assert list(json.loads(run.stdout)["others"]) == [name.format(path) for name in others]


def test_the_study_of_decks_takes_no_other_players():
    run = command("study", "decks", "--also", "greedy")
    assert run.returncode != 0 and "takes no --also" in run.stderr


@pytest.mark.slow
def test_the_report_sets_the_players_side_by_side(tmp_path):
    command("report", "--games", 20, "--seed", 1, "-o", tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "Also played by greedy and learned." in page and page.count(", by player</caption>") == 6
