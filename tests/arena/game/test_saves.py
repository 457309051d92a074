import json
import random

import numpy as np
import pytest

import beastbar as bb
from beastbar import arena
from support import HERE

FOUR = arena.Chart(["a", "b", "c", "d"], [[0, 24, 27, 12], [6, 0, 20, 25], [3, 10, 0, 18], [18, 5, 12, 0]])


def step(table, rng):
    if table.waits_for == "move":
        return table.play(rng.choice([*table.legal_moves()[:4]]))
    outcome = rng.choice(table.outcomes())
    return table.feed(outcome if isinstance(outcome, str) else np.int64(outcome))


@pytest.mark.parametrize(
    "options",
    [{"seed": 1}, {"manual": True}, {"seed": 2, "chart": FOUR, "purses": [9, 30], "dealer": 1}],
    ids=["seeded", "manual", "own chart"],
)
def test_a_loaded_session_goes_on_as_the_saved_one(options, tmp_path):
    table, rng = arena.Table(**options), random.Random(1)
    for _ in range(12):
        step(table, rng)
    table.save(tmp_path / "session.json")
    loaded = arena.Table.load(tmp_path / "session.json")
    for each in (table, loaded):
        for seed in range(4):
            step(each, random.Random(seed))
    assert (loaded.history, loaded.purses) == (table.history, table.purses)


def test_a_session_of_version_1_opens():
    path = HERE / "data" / "stored" / "0.3.0" / "web-folder" / "beast-arena-1.json"
    moves = [str(event.move) for event in arena.Table.load(path).history if event.move]
    assert moves and moves == json.loads(path.read_text())["moves"]


def test_an_illegal_move_in_a_file_is_named(tmp_path):
    arena.Table(seed=1).save(path := tmp_path / "session.json")
    path.write_text(json.dumps(json.loads(path.read_text()) | {"moves": ["fight"]}))
    with pytest.raises(bb.ParseError, match="move 1: 'fight' is illegal"):
        arena.Table.load(path)
