import json
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import beastbar as bb
from beastbar.bar.notation import moves
from beastbar.bar.notation.followed_games import FOLLOWED_GAME, FollowedGame
from beastbar.bar.notation.positions import words_in
from beastbar.model.bar.cards import OURS
from support import any_rules, random_game

COLOURS = ["red", "blue"]


@settings(max_examples=40)
@given(any_rules(), st.integers(2, 4), st.integers(0, 99))
def test_following_a_game_gives_its_own_views(rules, players, seed):
    finished, seat = random_game(seed=seed, players=players, first=1, rules=rules), seed % players
    game = bb.Game.from_decks(finished.decks, first=1, rules=rules)
    own = {"hand": game.hand(seat), "set_aside": game.view(seat).set_aside}
    view = bb.View.at_start(players=players, seat=seat, first=1, rules=rules, **own)
    for move in finished.history:
        game.play(move)
        view = view.after(move, draws=min(set(game.hand(seat)) - set(view.hand), default=None))
        assert vars(view) == vars(game.view(seat))


@pytest.mark.parametrize(
    ("move", "draws", "message"),
    [("hippo", "seal", "illegal"), ("lion", None, "draws="), ("lion", "zebra", "cannot be drawn")],
)
def test_an_impossible_step_is_refused(move, draws, message):
    with pytest.raises(ValueError, match=message):
        bb.View.at_start(hand=[1, 2, 7, 12]).after(move, draws=draws)


VIEW = bb.View.from_position(hand=[2, 3, 5, 7], queue=[("lion", 1), ("seal", 0), ("seal", 1)])


def read(*lines):
    typed = moves.read_move(words_in(lines[0], OURS), VIEW, COLOURS)
    for line in lines[1:]:
        typed = moves.read_move(moves.with_answer(typed, words_in(line, OURS)), VIEW, COLOURS)
    return str(typed.move), str(typed.draws)


@pytest.mark.parametrize(
    ("lines", "move"),
    [
        (["Zebra, drew croc"], "zebra"),
        (["red zeb croc"], "zebra"),
        (["parrot lion", "10"], "parrot:1"),
        (["parrot:3 croc"], "parrot:3"),
        (["parrot blue seal draws croc"], "parrot:3"),
        (["parrot seal", "red", "croc"], "parrot:2"),
        (["parrot seal blue croc"], "parrot:3"),
        (["parrot drew croc", "2"], "parrot:2"),
        (["roo", "2", "I drew the croc"], "kangaroo:2"),
        (["cham as a lion, croc"], "chameleon:lion"),
        (["cham", "seal croc"], "chameleon:seal"),
    ],
)
def test_moves_as_people_type_them(lines, move):
    assert read(*lines) == (move, "crocodile")


@pytest.mark.parametrize(
    "line",
    ["blue zebra", "lion", "parrot hippo", "parrot 4", "cham hippo", "zebra croc hippo", "roo lion", "drew"],
)
def test_a_slip_is_refused(line):
    with pytest.raises(ValueError, match=r"\w"):
        read(line)


def follow(folder, lines, *arguments):
    call = [sys.executable, "-m", "beastbar", "follow", *arguments]
    run = subprocess.run(
        call, input="\n".join(lines).encode() + b"\n\xff\n", capture_output=True, cwd=folder, timeout=100
    )
    assert run.returncode == 0, run.stderr
    return run.stdout.decode()


@pytest.mark.slow
def test_a_game_survives_slips_undo_and_quitting(tmp_path):
    lines = ["hipo", "snake", "undo", "hippo?", "parrot", "lion", "seal", "quit", "zebra"]
    said = follow(tmp_path, lines, "--order", "red,blue", "--me", "blue", "--hand", "1 2 7 12", "--seed", "1")
    assert (
        "did you mean 'hippo'" in said
        and "blue parrot shoos red hippo" in said
        and "lion cannot be drawn" in said
    )
    assert "You drew the seal" in said
    answers = list(
        map(
            json.loads,
            follow(
                tmp_path, ["giraffe"], "--resume", "followed-game-1.json", "--json", "--seed", "1"
            ).splitlines(),
        )
    )
    view = FollowedGame.load(tmp_path / "followed-game-1.json").views[-1]
    assert list(map(str, view.history)) == ["hippo", "parrot:1", "giraffe"] and view.hand == (1, 6, 7, 12)
    (advice,) = (answer["options"] for answer in answers if "options" in answer)
    assert [option["move"] for option in advice] == [str(option.move) for option in bb.advise(view, seed=1)]


def followed(game, seat=0):
    """As one seat saw it."""
    views = [bb.Game.from_decks(game.decks).view(seat)]
    again = bb.Game.from_decks(game.decks)
    for move in game.history:
        again.play(move)
        views.append(again.view(seat))
    return FollowedGame(COLOURS, views)


@pytest.mark.slow
def test_looking_back_costs_no_move_and_the_path_is_quoted(tmp_path):
    path, game = tmp_path / "my game.json", followed(random_game())
    FOLLOWED_GAME.write(path, game.fields())
    before = path.read_bytes()
    said = follow(tmp_path, ["undo"] * 6 + ["redo", "quit"], "--resume", path.name)
    assert path.read_bytes() == before and [each.name for each in tmp_path.iterdir()] == [path.name]
    assert "is played again" in said and "--resume 'my game.json'" in said


@pytest.mark.slow
def test_an_earlier_move_and_the_first_hand_are_corrected_in_the_same_file(tmp_path):
    lines = [
        "snake",
        "zebra seal",
        "hippo",
        "correct 1 giraffe",
        "correct 2 zebra",
        "monkey",
        "correct 9 lion",
    ]
    lines += ["correct", "correct hand 1 2 3 12", "correct hand 1 2 7 12", "redo", "redo", "quit"]
    said = follow(tmp_path, lines, "--order", "red,blue", "--me", "blue", "--hand", "1 2 7 12")
    assert "from 1 to 3" in said and "type it as in" in said and "2 later moves could not follow" in said
    lines = ["Correct hand: skunk, zebra, lion, croc", "show"]
    assert "Moves: 1 giraffe, 2 zebra, 3 hippo." in follow(
        tmp_path, lines, "--resume", "followed-game-1.json"
    )
    (path,) = tmp_path.iterdir()
    assert FollowedGame.load(path).views[-1].hand == (1, 4, 10, 12)
