"""Whatever is passed in either works or raises a documented error, and threads cannot corrupt anything."""

import contextlib
import json
import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import beastbar as bb
from beastbar import arena, reference
from beastbar.bar.notation import positions as typed_positions
from beastbar.cli import rule_options
from beastbar.model.bar.cards import OURS
from support import HERE, on_reference, random_game

ODDITIES = [
    *(None, True, -1, 0, 1, 2, 5, 13, 2**31, 2**64, -(2**63), 10**5000, 1.5, 1e308, 1j),
    *(float("nan"), float("inf")),
    *("", " ", "lion", "random", "raise:2", "\x00", "\ud800", "9" * 5000, "²", b"lion"),
    *(Fraction(1, 2), object(), len),
    *([], [[]], [None] * 4, ["lion"] * 4, {}, {"lion": 1}, {1: 2}, set(), range(10**18), [10**5000] * 4),
    *(np.array(1), np.zeros((2, 2)), np.array(["lion"] * 2), np.float32(2), np.uint8(2)),
    *(bb.Species.LION, bb.Rules()),
]
GAME, DECKS, CHART = random_game(14), bb.Game(seed=1).decks, arena.Chart.sample()
VIEW, SMALL = GAME.view(0), arena.Chart(list("abcd"), [[15] * 4] * 4)
HAND = arena.View.at_start(card="lion")
RUN = {"seed": 1, "rules": None, "threads": 1, "executor": None}
BAR_RUN, PAIR = bb.simulate(["random"] * 2, games=9), ["random"] * 2


def manual():
    return arena.Table(manual=True, dealer=0)


# Each callable with good arguments. One of them at a time is replaced.
CALLS = [
    (lambda value: bb.Species(value), {"value": 1}),
    (bb.Card, {"species": 1, "owner": 0}),
    (bb.Move.parse, {"text": "lion"}),
    (bb.Move.from_index, {"index": 1}),
    (bb.Rules, {"scoring": "count", "hand_size": 4}),
    (bb.resolve, {"queue": [], "seat": 0, "move": "lion"}),
    (reference.resolve, {"queue": [], "seat": 0, "move": "lion"}),
    (bb.Game, {"players": 2, "seed": 1, "first": 0, "rules": None}),
    (bb.Game.from_decks, {"decks": DECKS, "first": 0, "rules": None}),
    (reference.Game.from_decks, {"decks": DECKS, "first": 0, "rules": None}),
    (bb.Game.load, {"path": HERE / "data" / "stored" / "game-v1.json"}),
    (GAME.save, {"path": "game.json"}),
    (lambda move: GAME.copy().play(move), {"move": GAME.legal_moves()[0]}),
    (GAME.hand, {"seat": 0}),
    (GAME.view, {"seat": 0}),
    (VIEW.preview, {"move": GAME.legal_moves()[0]}),
    (VIEW.unplayed, {"seat": 0}),
    (VIEW.sample, {"seed": 0}),
    (
        bb.View.from_position,
        {"players": 2, "seat": 0, "hand": [1, 2, 3, 4], "queue": [], "bar": [], "drain": [], "rules": None},
    ),
    (bb.policy, {"spec": "random"}),
    (bb.policy("learned").choose, {"view": VIEW, "seed": 1}),
    (bb.advise, {"view": random_game(18).view(0), "seed": 1, "effort": 1}),
    (bb.solve, {"game": GAME, "budget": 10**6}),
    (bb.simulate, {"policies": PAIR, "games": 2, "first": None, "checkpoint": None, **RUN}),
    (BAR_RUN.game, {"index": 0}),
    (BAR_RUN.to_pandas, {"table": None}),
    (BAR_RUN.write_games, {"path": "games.csv"}),
    (
        bb.compare,
        {
            "first": "random",
            "second": "random",
            "players": 2,
            "deals": 2,
            "precision": None,
            "sequential": False,
            **RUN,
        },
    ),
    (bb.tournament, {"policies": PAIR, "players": 2, "deals": 2, **RUN}),
    (bb.rating, {"policy": "random", "players": 2, "deals": 2, "seed": 1, "threads": 1}),
    (bb.animal_study, {"policies": PAIR, "players": None, "games": 2, "rules": None}),
    (bb.opening_study, {"policies": PAIR, "players": None, "deals": 2, "rules": bb.Rules(hand_size=1)}),
    (bb.balance_study, {"policies": PAIR, "players": None, "games": 2, "rules": None, "versus": None}),
    (bb.load_checkpoint, {"path": HERE / "data" / "stored" / "checkpoint-v1.json"}),
    (bb.Batch, {"size": 4, "players": 2, "seed": 1, "rules": None, "first": None}),
    (lambda **given: bb.Batch(4).step(**given), {"actions": [0] * 4, "where": [False] * 4, "out": None}),
    (bb.Batch(4).observe, {"out": None}),
    (bb.Batch(4).choose, {"spec": "random", "where": None}),
    (bb.Batch(4).view, {"index": 0}),
    (bb.BatchPolicy, {"function": lambda observations, masks, rng: masks.argmax(axis=1)}),
    (
        arena.Rules,
        {"ante": 1, "purse": 9, "max_stake": None, "max_rounds": None, "discussion": False, "max_hands": 1},
    ),
    (arena.Move, {"kind": "raise", "amount": 2}),
    (arena.Chart, {"animals": ["a", "b"], "cells": [[0, 1], [29, 0]]}),
    (arena.Chart.load, {"path": HERE / "data" / "cases" / "chart.csv", "key": None, "mirrored": True}),
    (CHART.needs, {"left": "tiger", "top": "moose"}),
    (arena.fight_odds, {"chart": CHART, "animals": ["tiger"]}),
    (
        arena.Table,
        {
            "players": 2,
            "chart": None,
            "rules": None,
            "seed": 1,
            "purses": None,
            "dealer": None,
            "manual": False,
        },
    ),
    (lambda move: arena.Table().play(move), {"move": "keep"}),
    (lambda outcome: manual().feed(outcome), {"outcome": "tiger"}),
    (manual().view, {"seat": 0}),
    (manual().view(0).amounts, {"kind": "raise"}),
    (arena.policy("tight").choose, {"view": arena.Table(dealer=1).view(0), "seed": 1}),
    (arena.simulate, {"policies": PAIR, "hands": 2, "sessions": None, "chart": None, **RUN}),
    (
        arena.View.at_start,
        {
            "card": "lion",
            "players": 2,
            "seat": 0,
            "dealer": None,
            "chart": None,
            "rules": None,
            "purses": None,
        },
    ),
    (HAND.after, {"move": "swap", "draws": "wolf"}),
    (arena.likely_cards, {"view": HAND, "against": "tight"}),
    (arena.advise, {"view": HAND.after("keep").after("keep"), "against": "tight"}),
    (arena.review, {"table": manual(), "seed": 1, "threads": 1, "progress": None}),
    (manual().save, {"path": "session.json"}),
    (arena.Table.load, {"path": HERE / "data" / "stored" / "0.3.0" / "web-folder" / "beast-arena-1.json"}),
    (arena.tournament, {"policies": ["tight", "loose"], "players": 2, "deals": 2, "chart": None, **RUN}),
    (arena.solve, {"chart": SMALL, "rules": arena.Rules(max_stake=1, max_rounds=1), "tolerance": 1}),
    (arena.Solution.load, {"path": HERE / "data" / "stored" / "solution-v1.json"}),
]
LONG_BUT_LEGAL = {"games", "deals", "hands"}


@pytest.mark.parametrize(("call", "good"), CALLS, ids=[call.__qualname__ for call, _ in CALLS])
def test_wrong_types_and_extreme_numbers(call, good, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    call(**good)
    faults = []
    for name in good:
        for number, value in enumerate(ODDITIES):
            if name in LONG_BUT_LEGAL and isinstance(value, int) and value == 2**31:
                continue
            try:
                call(**good | {name: value})
            except (ValueError, OSError):
                pass
            except Exception as error:
                faults.append(f"{name}=ODDITIES[{number}]: {error!r}"[:150])
    assert not faults


WORDS = "lion parrot red blue greedy search tight weights order depth bluff raise 1 12 -1 1e9 nan ²"
texts = st.text(max_size=20) | st.lists(st.sampled_from([*WORDS.split(), *":=,+ ;"]), max_size=9).map("".join)


@settings(max_examples=400)
@given(text=texts)
def test_any_text_is_read_or_refused(text):
    readers = [bb.Move.parse, arena.Move.parse, bb.policy, arena.policy]
    readers += [
        lambda text: typed_positions.read_colours(text, OURS),
        lambda text: rule_options._changed(bb.Rules(), {"scoring": text}),
        lambda text: rule_options._changed(bb.Rules(), {"species": text}),
        lambda text: typed_positions.read_cards("", text, ["red", "blue"], OURS),
    ]
    for read in readers:
        with contextlib.suppress(ValueError):
            assert read(text) is not None


FILES = {
    "data/stored/game-v1.json": bb.Game.load,
    "data/stored/checkpoint-v1.json": bb.load_checkpoint,
    "data/stored/solution-v1.json": arena.Solution.load,
    "data/stored/0.3.0/web-folder/beast-arena-1.json": arena.Table.load,
    "data/cases/chart.csv": arena.Chart.load,
}
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | texts,
    lambda members: st.lists(members, max_size=4) | st.dictionaries(texts, members, max_size=3),
    max_leaves=6,
)


# Numbers in between may be legal, and then ask for hours of work.
any_values = st.recursive(
    st.none()
    | st.integers(-3, 14)
    | st.integers(min_value=10**13)
    | st.floats(max_value=9)
    | st.binary(max_size=4)
    | st.text("abc:=, é\n", max_size=6)
    | st.sampled_from(ODDITIES[:8]),
    lambda members: (
        st.lists(members, max_size=5) | st.tuples(members, members) | st.dictionaries(texts, members)
    ),
    max_leaves=6,
)


@settings(max_examples=600)
@given(data=st.data())
@pytest.mark.slow
def test_any_value_works_or_is_refused(data, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    call, good = data.draw(st.sampled_from(CALLS))
    name, value = data.draw(st.sampled_from(list(good))), data.draw(any_values)
    try:
        call(**good | {name: value})
    except (ValueError, OSError) as error:
        assert 0 < len(str(error)) < 2000


@pytest.mark.parametrize("name", FILES)
@settings(max_examples=120)
@given(data=st.data())
def test_a_damaged_file_is_read_or_refused(name, data, tmp_path):
    content = (HERE / name).read_bytes()
    if name.endswith(".json") and data.draw(st.booleans()):
        part = document = json.loads(content)
        while True:
            key = data.draw(st.sampled_from(list(part) if isinstance(part, dict) else range(len(part))))
            if not (isinstance(part[key], dict | list) and part[key] and data.draw(st.booleans())):
                break
            part = part[key]
        part[key] = data.draw(json_values)
        content = json.dumps(document).encode()
    else:
        start = data.draw(st.integers(0, min(len(content), 900)))
        content = (
            content[:start]
            + data.draw(st.binary(max_size=6))
            + content[start + data.draw(st.integers(0, 9)) :]
        )
    (tmp_path / "damaged").write_bytes(content)
    with contextlib.suppress(bb.ParseError):
        assert repr(FILES[name](tmp_path / "damaged"))


def test_threads_can_share_a_game_a_policy_a_batch_and_a_table():
    game, batch, table = bb.Game(4, seed=1), bb.Batch(256, seed=1), arena.Table(3, seed=1)

    def meddle(thread):
        for step in range(300):
            with contextlib.suppress(ValueError):  # another thread got there first
                game.play(bb.policy("search:worlds=2,depth=2").choose(game.view(game.to_move)))
            with contextlib.suppress(ValueError):
                game.undo() if (step + thread) % 3 == 0 else game.copy()
            with contextlib.suppress(ValueError):
                batch.step(batch.choose("random")) if step % 50 else batch.reset()
            with contextlib.suppress(ValueError):
                table.play(arena.policy("loose").choose(table.view(table.to_move)))

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(meddle, range(4)))
    finally:
        sys.setswitchinterval(interval)
    assert on_reference(game).queue == game.queue and sum(table.purses) + table.pot == 300
    assert all((batch.view(index).observation() == batch.observe()[index]).all() for index in range(256))
