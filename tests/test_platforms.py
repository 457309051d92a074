"""What Windows does in another way than Linux and macOS. `.ci/windows` runs these there."""

import json
import os
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import beastbar as bb
from beastbar.display.text import for_shell
from support import python, random_game


def test_a_save_waits_for_a_reader_to_close_the_file(tmp_path):
    random_game(3).save(path := tmp_path / "game.json")
    with path.open("rb") as reader:
        threading.Timer(0.3, reader.close).start()
        random_game(9).save(path)
    assert len(bb.Game.load(path).history) == 9


def test_one_thread_reads_a_file_while_another_saves_it(tmp_path):
    game, path = random_game(3), tmp_path / "game.json"
    game.save(path)
    with ThreadPoolExecutor(1) as pool:
        saving = pool.submit(lambda: [game.save(path) for _ in range(50)])
        while not saving.done():
            assert bb.Game.load(path).history == game.history
        saving.result()


@pytest.mark.parametrize("name", ["SIGINT", "SIGBREAK" if os.name == "nt" else "SIGTERM"])
def test_a_signal_to_stop_keeps_the_result_so_far(name, tmp_path):
    code = (
        "import signal; from beastbar.cli import main; from rich.progress import Progress\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        f"Progress.update = lambda *_, **__: signal.raise_signal(signal.{name})\n"
        "main()"
    )
    arguments = ["simulate", "random", "random", "--games", "1T", "--checkpoint", "run.json", "--json"]
    run = python("-c", code, *arguments, cwd=tmp_path)
    assert run.returncode == 130 and json.loads(run.stdout)["partial"]
    assert [path.name for path in tmp_path.iterdir()] == ["run.json"]


@pytest.mark.parametrize("encoding", ["cp1252", "cp437"])
def test_a_result_prints_to_a_pipe_that_is_not_utf_8(encoding):
    code = "import beastbar as bb; print(bb.simulate(['greedy', 'random'], games=100))"
    assert "win share" in python("-c", code, PYTHONIOENCODING=encoding).stdout


def test_a_suggested_command_is_quoted_for_this_system_s_shell():
    expected = r'--resume C:\a.json "b & c"' if os.name == "nt" else r"--resume 'C:\a.json' 'b & c'"
    assert for_shell("--resume", r"C:\a.json", "b & c") == expected
