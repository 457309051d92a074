import json
import subprocess
import sys

import pytest

import beastbar as bb
from beastbar.bar.analysis.ratings import OPPONENTS
from beastbar.bar.coach.thumb import shipped
from beastbar.hosting.levels import BAR_LEVELS, STEADY
from support import HERE, command, random_game

pytestmark = pytest.mark.heavy


@pytest.mark.parametrize(
    "players", [2, pytest.param(3, marks=pytest.mark.slow), pytest.param(4, marks=pytest.mark.slow)]
)
def test_the_scale_is_as_it_was_fitted(players):
    """A change to the fixed opponents or their deals fails here, and needs a new scale."""
    assert bb.rating("greedy", players=players).elo.mean == pytest.approx(1000, abs=0.06)
    learned = bb.rating("learned", players=players, deals=2000).elo
    assert learned.mean == pytest.approx(OPPONENTS[players]["learned"], abs=25)


def test_it_repeats_and_its_interval_holds_a_rating_on_other_deals(tmp_path):
    rated = bb.rating("random", deals=1000, checkpoint=tmp_path / "run")
    assert rated == bb.rating("random", deals=1000, threads=1) == bb.load_checkpoint(tmp_path / "run")
    assert json.loads(command("rating", "random", "--deals", 1000, "--json").stdout) == rated.to_dict()
    other = bb.rating("random", deals=5000, seed=1).elo.mean
    assert rated.elo.low < other < rated.elo.high and other != rated.elo.mean


def test_a_view_s_json_has_its_moves_and_no_hidden_card():
    view = random_game(6).view(0)
    fields = json.loads(json.dumps(view.to_dict()))
    assert fields["legal_moves"] == list(map(str, view.legal_moves()))
    assert fields == view.sample(1).view(0).to_dict() and bb.View.from_code(fields["code"]) == view


@pytest.mark.slow
def test_a_program_in_another_process_is_rated():
    example = [sys.executable, HERE.parent / "examples" / "other_process.py"]
    assert "Elo" in subprocess.run(example, capture_output=True, text=True, check=True).stdout


@pytest.mark.slow
@pytest.mark.parametrize("level", BAR_LEVELS[:-1], ids=lambda level: level.name)
def test_a_level_s_description_has_its_rating(level):
    elo = bb.rating(shipped.strategy(STEADY) if level.seat == STEADY else level.seat).elo.mean
    assert level.words.endswith(f"Elo {round(elo, -1):,.0f}.")
