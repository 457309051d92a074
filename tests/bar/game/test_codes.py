"""A view as one word."""

import json
import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import beastbar as bb
from beastbar.bar.game import codes
from beastbar.bar.game.positions import Start
from own_animals import CUCKOO
from support import HERE, any_rules, random_game, starts


@settings(max_examples=60)
@given(any_rules(), st.integers(2, 4), st.integers(0, 48), st.integers(0, 999))
def test_a_code_gives_the_view_back_and_holds_no_hidden_card(rules, players, moves, seed):
    game = random_game(moves, seed=seed, players=players, first=seed % players, rules=rules)
    view = game.view(moves % players)
    assert vars(bb.View.from_code(view.code)) == vars(view)
    assert re.fullmatch(r"bb1[0-9A-Za-z]{1,157}", view.code)
    assert view.sample(seed).view(view.seat).code == view.code


@pytest.mark.parametrize("players", [2, 4])
def test_a_typed_position_and_what_follows_it(players):
    for start in starts(players).values():
        view = start if isinstance(start, bb.View) else start.view(0)
        assert vars(bb.View.from_code(view.code)) == vars(view)


def test_released_codes_still_open():
    for entry in json.loads((HERE / "data" / "stored" / "codes-1.json").read_text()):
        view = bb.View.from_code(entry["code"])
        assert (str(view).splitlines(), " ".join(map(str, view.history))) == (
            entry["board"],
            entry["history"],
        )


def test_any_slip_in_copying_is_refused():
    code = random_game(13).view(0).code
    damaged = {code.lower(), code + "0", code + ".", "", "bb1", "bb0" + code[3:], code * 5000}
    for place in range(len(code)):
        start, letter, rest = code[:place], code[place], code[place + 1 :]
        damaged |= {
            start,
            start + rest,
            start + rest[:1] + letter + rest[1:],
            *(start + new + rest for new in "0aZ"),
        }
    for text in damaged - {code}:
        with pytest.raises(bb.ParseError, match="cannot be read"):
            bb.View.from_code(text)
    with pytest.raises(bb.ParseError, match="newer beastbar"):
        bb.View.from_code("bb2" + code[3:])
    assert bb.View.from_code(f" {code[:9]}\r\n{code[9:]}\n").code == code


LION, HAND = bb.Move.parse("lion"), list(bb.Species)[:4]


@pytest.mark.parametrize(
    "changes",
    [
        {"moves": [LION] * 3},
        {"moves": [bb.Move.parse("parrot:1")]},
        {"moves": [bb.Move.parse("skunk")]},
        {"hand": HAND[:3]},
        {"aside": [bb.Species.LION]},
        {"seat": 2},
        {"players": 1},
        {"start": Start(0, bar=(bb.Card("lion", 1),))},
    ],
)
def test_a_position_that_cannot_be_is_refused_though_its_check_is_right(changes):
    coded = codes.Coded(bb.Rules(), 2, 0, Start(0), [], HAND, [])
    assert bb.View.from_code(codes.code_of(coded)).hand == tuple(HAND)
    with pytest.raises(bb.ParseError):
        bb.View.from_code(codes.code_of(coded._replace(**changes)))


def test_a_code_names_its_own_animals():
    rules = bb.Rules(animals=[CUCKOO])
    view = random_game(players=4, rules=replace(rules, scoring="points")).view(1)
    assert bb.View.from_code(view.code, animals=[CUCKOO]) == view and len(view.code) <= 160
    with pytest.raises(bb.ParseError, match="needs the cuckoo; give"):
        bb.View.from_code(view.code)
    with pytest.raises(bb.ParseError, match="those given differ"):
        bb.View.from_code(view.code, animals=[bb.Animal("cuckoo", strength=6, points=3)])
