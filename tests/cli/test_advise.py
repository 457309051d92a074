import json

import pytest

import beastbar as bb
from beastbar.bar.notation import positions as typed_positions
from beastbar.model.bar.cards import OURS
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
        "blue, lion, red, croc, red, seal",
        "blue,lion red,croc red,seal",
        "lion: blue / croc (red) / red = seal",
        "blue lion and red croc and seal",
    ],
)
def test_cards_as_people_type_them(text):
    assert typed_positions.read_cards("--queue", text, COLOURS, OURS) == [
        bb.Card(12, 1),
        bb.Card(10, 0),
        bb.Card(6, 0),
    ]


@pytest.mark.parametrize("rest", [", blue: none", " blue none", "; blue: -", " blue -", ", blue:", ", none"])
def test_a_colour_without_cards_takes_none_from_another(rest):
    cards = typed_positions.read_cards("--bar", f"red: lion seal{rest}", COLOURS, OURS)
    assert cards == [bb.Card("lion", 0), bb.Card("seal", 0)]


@pytest.mark.parametrize(
    "text",
    [
        *["red and blue monkey", "red/blue monkey", "red lion blue red seal zebra", "red: blue monkey"],
        *["red: lion seal blue", "red lion seal, blue", "lion, red: seal, blue:", "red none lion"],
        *["red 1-3", "red lion*2", "red lion ?", "red 🦁 seal", "red sea lion"],
    ],
)
def test_cards_in_doubt_are_refused(text):
    with pytest.raises(bb.ParseError, match=r"its colour|is unclear|is no card"):
        typed_positions.read_cards("--drain", text, COLOURS, OURS)


def test_a_colour_of_two_words_is_not_two_players():
    with pytest.raises(bb.ParseError, match="one word for each colour, not 'light blue'"):
        typed_positions.read_colours("red, light blue", OURS)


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


@pytest.mark.slow
def test_advice_shows_the_position_and_the_seed():
    position = ["--order", "red,blue", "--me", "red", "--hand", "2 6 1 7", "--queue", "12 blue, red monk"]
    position += ["--drain", "blue croc", "--seed", 81]
    assert command("advise", *position).stdout.splitlines()[:7] == [
        "Red to move (count scoring, hands of 4)",
        "Hand of red: skunk, parrot, seal, zebra",
        "Queue, entrance first: blue lion, red monkey",
        "Bar: empty",
        "Drain: blue crocodile",
        "Score: 0 for red, 0 for blue",
        "Cards played: red 1, blue 2",
    ]
    answer = json.loads(command("advise", *position, "--json").stdout)
    read = answer["position"]
    assert answer["seed"] == 81 and bb.View.from_code(read["code"]).drain == (bb.Card("crocodile", 1),)
    assert read["played"] == {"red": 1, "blue": 2}
    assert read["drain"] == [{"colour": "blue", "species": "crocodile"}]


def test_rules_that_a_saved_game_contradicts_are_refused(tmp_path):
    random_game(3, rules=bb.Rules(scoring="points")).save(tmp_path / "game.json")
    assert "leave out --scoring" in command("advise", tmp_path / "game.json", "--scoring", "count").stderr


@pytest.mark.slow
def test_advice_on_a_move_of_a_saved_game(tmp_path):
    random_game().save(tmp_path / "game.json")
    run = command("advise", tmp_path / "game.json", "--move", 8, "--seed", 1, "--json")
    printed = [(option["move"], option["win_share"]["mean"]) for option in json.loads(run.stdout)["options"]]
    assert printed == [(str(o.move), o.win_share.mean) for o in bb.advise(random_game(7).view(1), seed=1)]
    assert "--move" in command("advise", tmp_path / "game.json").stderr
