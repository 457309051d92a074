"""A view, a game and a turn draw themselves."""

import pickle
from xml.etree import ElementTree

import beastbar as bb
from beastbar.bar.pictures import cards
from own_animals import CUCKOO
from support import random_game


def drawn(thing):
    return sorted(title.text for title in ElementTree.fromstring(thing._repr_svg_()).findall(".//{*}title"))


def test_a_view_shows_what_its_seat_knows_and_a_game_every_hand():
    game = random_game(17, players=3)
    public = [*game.queue, *game.bar, *game.drain]
    hands = [[bb.Card(species, seat) for species in game.hand(seat)] for seat in range(3)]
    assert drawn(game.view(1)) == sorted(map(str, public + hands[1]))
    assert drawn(game) == sorted(map(str, public + hands[0] + hands[1] + hands[2]))
    assert [str(thing).count("Hand of") for thing in (game.view(1), game)] == [1, 3]
    assert all(str(card) in str(game.view(1)) for card in public)


def test_a_turn_shows_the_queue_after_each_step():
    turn = pickle.loads(pickle.dumps(bb.resolve([("monkey", 1)], 0, "lion")))
    assert drawn(turn) == ["seat 0's lion"] * 2 + ["seat 1's monkey"] * 2


def test_each_animal_and_each_owner_looks_different():
    assert len({cards._portrait(species) for species in bb.Species}) == 12
    assert len({ElementTree.tostring(ElementTree.fromstring(cards.badge(seat))[0]) for seat in range(4)}) == 4
    assert ">Cu</text>" in cards.face(bb.Card(CUCKOO, 0))
