import json

import pytest

from support import HERE, command


@pytest.mark.slow
def test_the_commands(tmp_path):
    chart = ["--chart", HERE / "data" / "cases" / "chart.csv"]
    odds = json.loads(command("arena", "odds", "tiger", "anaconda", *chart, "--json").stdout)["odds"]
    assert [row["exactly"] for row in odds] == ["11/15", "4/15"]
    ranked = json.loads(command("arena", "odds", *chart, "--json").stdout)["animals"]
    assert [row["swap"]["2"] for row in ranked] == [False, False, True, True]
    limits = [*chart, "--max-stake", 2, "--max-rounds", 1]
    assert "exploitability" in command("arena", "solve", *limits, "-o", tmp_path / "best.json").stdout
    assert (
        "equilibrium"
        in command("arena", "simulate", tmp_path / "best.json", "tight", *limits, "--hands", 20).stdout
    )
    run = command("arena", "simulate", "tight", "tight", "tight", *chart)
    assert run.returncode == 2 and "at least 6 animals" in run.stderr
