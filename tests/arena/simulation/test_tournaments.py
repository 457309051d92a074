import json

import beastbar as bb
from beastbar import arena
from support import command

FIELD = ["tight", "strong", "loose"]


def test_two_entrants_score_as_in_a_match():
    ranked = arena.tournament(["loose", "tight"], players=3, deals=500, seed=1).chips_per_hand
    assert ranked["tight"] == arena.compare("tight", "loose", players=3, deals=500, seed=1).chips_per_hand


def test_it_ranks_and_repeats_however_it_is_run(tmp_path):
    result = arena.tournament(FIELD, players=4, deals=5000, seed=1)
    assert next(iter(result.chips_per_hand)) == "strong"
    again = arena.tournament(FIELD, players=4, deals=5000, seed=1, threads=1, checkpoint=tmp_path / "run")
    assert again == result == bb.load_checkpoint(tmp_path / "run")
    run = command("arena", "tournament", *FIELD, "--players", 4, "--deals", "5k", "--seed", 1, "--json")
    assert json.loads(run.stdout) == result.to_dict()


def test_a_python_function_meets_the_same_field():
    steady = arena.Strategy("keeps; fights")
    scores = [
        arena.tournament(
            {"a": first, "b": "strategy: keeps; stacks", "c": steady}, players=4, deals=30, seed=1
        )
        for first in (steady, lambda view, rng: steady(view, rng))
    ]
    assert scores[0].chips_per_hand == scores[1].chips_per_hand
