import copy
import itertools
import json
import pickle
from collections import Counter

import numpy as np
import pytest
from scipy import stats

import beastbar as bb
from support import CUSTOM, HERE, random_game

DECK = list(bb.Species)


def test_moves_have_the_documented_numbers():
    texts = {0: "skunk", 11: "lion", 12: "kangaroo:1", 17: "parrot:4", 18: "chameleon:skunk"}
    texts |= {
        20: "chameleon:parrot:2",
        24: "chameleon:kangaroo:2",
        25: "chameleon:monkey",
        32: "chameleon:lion",
    }
    assert {index: str(bb.Move.from_index(index)) for index in texts} == texts
    move = bb.Move.parse(" Chameleon : PARROT:2 ")
    assert (move.species, move.acts_as, move.choice, move.index) == (5, 2, 2, 20)


def test_species_by_name_and_strength():
    assert bb.Species("Lion") is bb.Species(12) is bb.Species.LION
    assert f"{bb.Species.LION}|{bb.Species.SEAL:>5}|{bb.Species.SEAL:d}" == "lion| seal|6"


def test_values_pickle_and_hash():
    game = random_game(9, rules=bb.Rules(scoring=CUSTOM))
    values = (
        game.rules,
        game.view(0),
        game.preview(game.legal_moves()[0]),
        bb.policy("greedy"),
        *game.history,
    )
    for value in values:
        twin = pickle.loads(pickle.dumps(value))
        assert twin == value == copy.deepcopy(value) and hash(twin) == hash(value)


def test_rules_keep_their_own_copy_of_the_points():
    points = dict(CUSTOM)
    rules = bb.Rules(scoring=points)
    points[bb.Species.LION] = 0
    assert rules.scoring["lion"] == CUSTOM[12]


def test_views_are_immutable_and_stay_as_they_were():
    game = random_game(5)
    view, before = game.view(1), random_game(5).view(1)
    game.play(game.legal_moves()[0])
    assert view == before != game.view(1)
    with pytest.raises(AttributeError):
        view.hand = ()


def test_a_generator_is_a_seed():
    decks = [bb.Game(seed=np.random.default_rng(seed)).decks for seed in (1, 1, 2)]
    assert decks[0] == decks[1] != decks[2]


def test_seeds_deal_what_they_always_did():
    for seed, decks in json.loads((HERE / "data" / "stored" / "deals.json").read_text()).items():
        assert [list(map(int, deck)) for deck in bb.Game(4, seed=int(seed)).decks] == decks["game 0"]
        later = bb.simulate(["random"] * 4, games=1000, seed=int(seed)).game(999)
        assert [list(map(int, deck)) for deck in later.decks] == decks["game 999"]


def test_sampled_hands_are_uniform_and_not_the_real_one():
    view = random_game(12, seed=3).view(0)
    hands = Counter(view.sample(seed).hand(1) for seed in range(1500))
    assert set(hands) == set(itertools.combinations(view.unplayed(1), 4))
    assert stats.chisquare(list(hands.values())).pvalue > 0.001


def test_a_game_from_a_position_can_be_played_undone_and_saved(tmp_path):
    # No play leaves a seal in front of a crocodile.
    view = bb.View.from_position(hand=[1, 2, 3, 4], queue=[("seal", 0), ("crocodile", 1)])
    game = view.sample(1)
    assert game.view(0) == view and game.history == ()
    assert bb.Card("seal", 0) in game.play("monkey").drained
    assert game.view(1).sample(2).view(1) == game.view(1)
    game.save(tmp_path / "game.json")
    loaded = bb.Game.load(tmp_path / "game.json")
    assert loaded.view(1) == game.view(1)
    loaded.undo()
    assert loaded.view(0) == view
    with pytest.raises(ValueError, match="no move to undo"):
        loaded.undo()


@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_real_position_is_accepted(players):
    for moves in range(12 * players):
        game = random_game(moves, seed=moves, players=players, first=moves % players)
        zones = {"queue": game.queue, "bar": game.bar, "drain": game.drain}
        view = bb.View.from_position(
            players=players, seat=game.to_move, hand=game.hand(game.to_move), **zones
        )
        assert view.legal_moves() == game.legal_moves() == view.sample(0).legal_moves()
        assert view.sample(0).scores == game.scores


def position(**changes):
    return lambda: bb.View.from_position(**{"hand": [1, 2, 3, 4], **changes})


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: bb.Card("loin", 0), bb.ParseError, "did you mean 'lion'"),
        (lambda: bb.Card("lion", 4), ValueError, "0 to 3, not 4"),
        (lambda: bb.Move.parse("parrot:5"), bb.ParseError, "parrot:5"),
        (lambda: bb.Move.from_index(-1), ValueError, "0 to 32"),
        (lambda: bb.Game().play(12), ValueError, "from_index"),
        (lambda: bb.Game(5), ValueError, "2 to 4, not 5"),
        (lambda: bb.Game(first=2), ValueError, "first"),
        (lambda: bb.Game(seed=-1), ValueError, "seed"),
        (lambda: bb.Game(seed=1.5), ValueError, "seed"),
        (lambda: bb.Game(rules="points"), ValueError, "Rules"),
        (lambda: bb.Game().hand(2), ValueError, "seat"),
        (lambda: bb.Game.from_decks([DECK, [*DECK[:11], "skunk"]]), ValueError, "seat 1 has the skunk twice"),
        (lambda: bb.Game.from_decks([DECK, DECK[1:]]), ValueError, "12, not 11"),
        (lambda: bb.Game.from_decks(itertools.repeat(DECK)), ValueError, "2 to 4"),
        (lambda: bb.Rules(scoring="point"), ValueError, "did you mean 'points'"),
        (lambda: bb.Rules(scoring={"lion": 1}), ValueError, "lacks skunk"),
        (lambda: bb.Rules(scoring=CUSTOM | {12: 101}), ValueError, "lion's points"),
        (lambda: bb.Rules(hand_size=13), ValueError, "1 to 12"),
        (lambda: bb.resolve([("lion", 0)] * 5, 0, "seal"), ValueError, "0 to 4"),
        (position(hand=[1, 2, 3]), ValueError, "3 cards, but seat 0 holds 4"),
        (position(queue=[(1, 0), (5, 1)]), ValueError, "skunk is in the hand"),
        (position(queue=[(9, 1)], drain=[(9, 1)]), ValueError, "snake is there 2 times"),
        (position(queue=[(9, 2)]), ValueError, "seat 2's snake"),
        (position(queue=[(9, 0)]), ValueError, "seat 0 1, seat 1 0"),
        (position(bar=[(9, 1)]), ValueError, "in pairs"),
        (position(bar=[(9, 1), (9, 0)]), ValueError, "at least 1 went down"),
    ],
)
def test_bad_input_names_its_cause(call, error, message):
    with pytest.raises(error, match=message):
        call()
