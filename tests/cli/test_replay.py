import json

import pytest

import beastbar as bb
from support import command, random_game


@pytest.mark.slow
def test_replay_prints_text_and_a_review_marks_mistakes(tmp_path):
    game, path = random_game(seed=1), tmp_path / "game.json"
    game.save(path)
    assert f"{len(game.history)}. " in command("replay", path).stdout
    moves = json.loads(command("replay", path, "--review", "--json").stdout)["moves"]
    worst = max(moves, key=lambda move: move["lost"])
    view = random_game(worst["number"] - 1, seed=1).view(worst["seat"])
    best = bb.advise(view.sample(3).view(view.seat), seed=0)[0]  # hidden cards play no part
    assert worst["best"] == str(best.move) != worst["move"]
    assert worst["lost"] == pytest.approx(best.win_share.mean - worst["win_share"]["mean"])
    assert "needs a terminal" in command("play").stderr
