"""One use of each package that beastbar depends on. `.ci/package` runs this with their lowest versions."""

import asyncio
import contextlib
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import beastbar as bb
from beastbar import arena
from servers import Server

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore::DeprecationWarning")]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BEASTBAR_CACHE", str(tmp_path / "cache"))


def printed(line):
    run = subprocess.run([sys.executable, "-m", "beastbar", *line.split()], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    return run.stdout


def test_commands_with_a_checkpoint_rows_and_a_plot(tmp_path):
    assert "--hand-size" in printed("simulate --help")
    printed("simulate strong greedy --games 100 --checkpoint run.json --moves-out m.parquet --plot p.png")
    assert "100 games" in printed("show run.json")
    assert (tmp_path / "m.parquet").read_bytes().startswith(b"PAR1")
    assert (tmp_path / "p.png").read_bytes().startswith(b"\x89PNG")


def test_the_report(tmp_path):
    printed("report greedy --games 500 -o report.html")
    assert "<img" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_tuning_a_strategy_from_a_file(tmp_path):
    (tmp_path / "w.strategy").write_text("w = 0.5\nafter(lead + w * side(1))", encoding="utf-16")
    tuned = bb.tune("w.strategy", "random", ranges={"w": (0, 1)}, deals=5000, seed=1)
    assert tuned.to_pandas("score")["score"][0] == tuned.score.mean > 0.5


def test_a_file_has_one_writer_at_a_time():
    from beastbar.storage.claims import exclusively

    def add_one(_):
        with contextlib.suppress(OSError), exclusively("file"):
            writers.append(1)
            bb.simulate(["random"] * 2, games=10, threads=1)
            seen.append(len(writers))
            writers.pop()

    writers, seen = [], []
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add_one, range(40)))
    assert set(seen) == {1}


def test_a_workbook():
    import openpyxl

    book = openpyxl.Workbook()
    for row in ([None, "Tiger", "Lion"], ["Tiger", None, 17], ["Lion", 13]):
        book.active.append(row)
    book.save("chart.xlsx")
    assert arena.Chart.load("chart.xlsx").needs("tiger", "lion") == 17


def test_a_cluster():
    from distributed import Client

    run = {"games": 2000, "seed": 1}
    with Client(n_workers=1, host="127.0.0.1", dashboard_address=None) as client:
        spread = bb.simulate(["greedy", "random"], **run, executor=client.get_executor(pure=False))
    assert spread.win_share == bb.simulate(["greedy", "random"], **run).win_share


def test_the_environments():
    import gymnasium
    import pyspiel

    import beastbar.envs.gymnasium
    import beastbar.envs.openspiel
    import beastbar.envs.pettingzoo

    envs, env = gymnasium.make_vec("beastbar/BeastyBar-v0", 4), beastbar.envs.pettingzoo.beasty_bar()
    _, info = envs.reset(seed=1)
    assert envs.step(info["action_mask"].argmax(axis=1))[0].shape == (4, 25)
    env.reset(seed=1)
    env.step(env.view().legal_moves()[0].index)
    assert env.view().seat == 1
    assert len(pyspiel.load_game("beasty_bar").new_initial_state().chance_outcomes()) == 12


def test_the_terminal(tmp_path):
    from beastbar.bar.notation import recordings
    from beastbar.tui.replay import ReplayApp

    async def look():
        async with (app := ReplayApp(recordings.load("game.json", ()), None)).run_test() as pilot:
            await pilot.press("right")
            return app.export_screenshot()

    game = bb.simulate(["greedy"] * 2, games=1, seed=1).game(0)
    game.save("game.json")
    assert str(game.history[0].species) in asyncio.run(look()).lower()


def test_the_server_has_the_page_with_all_its_files_and_plays(tmp_path):
    with Server(tmp_path) as server:
        page = server.http.get(server.link).raise_for_status().text
        files = {*re.findall(r'"(/static/[^"]+)"', page), "/static/js/screens/play.js"}
        assert len(files) > 3 and all(server.http.get(server.origin + file).is_success for file in files)
        table = server.create(["person", "strong"], has_links=True)
        (seat,) = server.seats_of(table)
        seat.play(table)
        assert seat.settled(table)["steps"]
