import re

import pytest

import beastbar as bb
from beastbar.bar.analysis.report.answers import answer
from support import command


@pytest.mark.parametrize("hand_size", [4, 12])
@pytest.mark.slow
def test_the_report_is_self_contained_and_keeps_names_as_text(tmp_path, hand_size):
    policy, page = tmp_path / "<script>$_$.py", tmp_path / "report.html"
    policy.write_text("def play(view, rng):\n    return view.legal_moves()[0]\n")
    run = command("report", f"{policy}:play", "random", "--games", 3, "--hand-size", hand_size, "-o", page)
    text = page.read_text(encoding="utf-8")
    assert (run.returncode, run.stderr) == (0, "")
    assert "&lt;script&gt;$_$.py:play" in text and "<script" not in text and "http" not in text
    assert text.count("src=") == text.count('src="data:image/svg+xml') == 7


def test_each_answer_follows_from_its_figures_and_claims_nothing_from_too_few():
    animals = bb.animal_study("random", games=5000, seed=1)
    most = max(animals.reaches_bar, key=lambda species: animals.reaches_bar[species].mean)
    assert f"The {most} reaches the bar most often" in answer(animals)[0]
    assert "cannot tell" in answer(bb.opening_study("random", deals=3, seed=1))[0]
    balance = bb.balance_study("random", games=50_000, seed=1, versus=bb.Rules(scoring="points"))
    assert "Points scoring: the turn order favours the first place" in " ".join(answer(balance))
    assert "no place" in answer(bb.balance_study("random", games=20, seed=1))[0]
    assert "base" not in repr(balance) and {"base", "versus"} <= set(balance.to_pandas())


def test_a_column_has_one_precision():
    lines = repr(bb.simulate(["learned", "random", "greedy"], games=3000, seed=1)).splitlines()
    shares = [re.search(r"\.(\d+)%", line)[1] for line in lines if re.match(r" +\d  ", line)]
    assert len(shares) == 3 and len(set(map(len, shares))) == 1
