import json

import pytest

import beastbar as bb
from beastbar.cli import typed_positions
from support import command, random_game

COLOURS = ["red", "blue"]


@pytest.mark.parametrize(
    "text",
    [
        "blue lion, red crocodile, red seal",
        "Blue LION red Croc red SEAL",
        "lion blue croc red 6 red",
        "blue 12,croc red;red6",
        "blue's lion, red-croc and red:seal.",
        "blue: lion, red: croc seal",
        "blue lion red croc seal",
    ],
)
def test_cards_as_people_type_them(text):
    assert typed_positions.read_cards("--queue", text, COLOURS) == [
        bb.Card(12, 1),
        bb.Card(10, 0),
        bb.Card(6, 0),
    ]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"queue": "blue loin"}, "did you mean 'lion'"),
        ({"queue": "blue lion, monkey"}, "colour in 'monkey'"),
        ({"queue": "green lion"}, "green is not playing"),
        ({"queue": "blue 13"}, "1 to 12, not 13"),
        ({"queue": "blue -1"}, "not -1"),
        (
            {"queue": "blue lion", "drain": "lion blue"},
            "blue's lion is there 2 times, in the queue and drain",
        ),
        ({"queue": "blue lion, red seal"}, "red's seal is in the hand"),
        ({"queue": "blue lion, blue seal"}, "red 0, blue 2"),
        ({"hand": "seal seal lion 1"}, "seal twice"),
        ({"hand": "seal lion"}, "2 cards, but red holds 4"),
        ({"hand": "blue seal"}, "only red's cards"),
        ({"me": "rde"}, "did you mean 'red'"),
    ],
)
def test_an_impossible_position_names_its_fault(changes, message):
    fields = {"me": "Red", "hand": "parrot, seal 1 zebra", "queue": "", "bar": "-", "drain": "none"} | changes
    with pytest.raises(ValueError, match=message):
        typed_positions.read_position(COLOURS, rules=bb.Rules(), **fields)


def test_advice_says_what_each_move_does():
    position = ["--order", "red,blue", "--me", "red", "--hand", "parrot seal skunk zebra"]
    run = command("advise", *position, "--queue", "blue lion, red monkey")
    assert "red parrot shoos blue lion" in run.stdout and "red zebra joins the queue" in run.stdout


def test_advice_on_a_move_of_a_saved_game(tmp_path):
    random_game().save(tmp_path / "game.json")
    run = command("advise", tmp_path / "game.json", "--move", 8, "--seed", 1, "--json")
    printed = [(option["move"], option["win_share"]["mean"]) for option in json.loads(run.stdout)["options"]]
    assert printed == [(str(o.move), o.win_share.mean) for o in bb.advise(random_game(7).view(1), seed=1)]
    assert "--move" in command("advise", tmp_path / "game.json").stderr
