"""Each of the ten examples does what its ruling says."""

import new_beasts
import pytest

import beastbar as bb
from own_animals import check_tables

pytestmark = pytest.mark.xdist_group("new beasts")


@pytest.fixture(scope="module")
def rules():
    return bb.Rules(animals=new_beasts.ANIMALS)


def seats_of(names):
    """Each place has an owner of its own, so that two of a kind can be told apart."""
    return [(name, place) for place, name in enumerate(names.split())]


@pytest.mark.parametrize(
    ("before", "move", "after"),
    [
        ("", "rhino", "rhino3"),
        ("dog bear parrot", "rhino", "dog0 rhino3 parrot2"),
        ("rhino dog rhino", "rhino:3", "rhino0 dog1 rhino3"),
        ("dog porcupine", "rhino", "dog0 porcupine1"),
        ("dog ostrich parrot", "bear", "ostrich1 bear3 dog0 parrot2"),
        ("dog rhino", "bear", "rhino1 bear3 dog0"),
        ("dog parrot", "tiger", "tiger3 parrot1"),
        ("bear parrot", "tiger", "bear0 parrot1 tiger3"),
        ("porcupine parrot", "tiger", "porcupine0 parrot1"),
        ("dog parrot tiger", "porcupine", "tiger2 parrot1 porcupine3"),
        ("bear dog ostrich", "cheetah", "bear0 cheetah3 ostrich2"),
        ("dog bear dog", "cheetah:1", "cheetah3 bear1 dog2"),
        ("bear bear", "cheetah", "bear0 bear1 cheetah3"),
        ("bear porcupine", "cheetah", "bear0 porcupine1"),
        ("parrot dog", "llama", "parrot0 llama3 dog1"),
        ("dog llama", "porcupine", "llama1 porcupine3 dog0"),
        ("bear", "llama", "bear0 llama3"),
        ("dog porcupine bear", "ostrich:1", "dog0 ostrich3 porcupine1 bear2"),
        ("bear parrot dog", "ostrich:2", "bear0 ostrich3 parrot1 dog2"),
        ("bear dog parrot", "dog", "parrot2 dog1 dog3 bear0"),
        ("dog bear parrot", "peacock", "dog0 peacock3 bear1 parrot2"),
        ("bear dog bear", "peacock:3", "bear0 dog1 peacock3 bear2"),
        ("dog porcupine", "bat:2", "dog0 bat3"),
        ("dog porcupine", "bat:1", "porcupine1"),
        ("", "bat", ""),
        ("dog bat", "parrot:1", "parrot3"),
        ("rhino dog", "chameleon:rhino", "chameleon3 dog1"),
        ("bear ostrich", "chameleon:ostrich:2", "bear0 chameleon3 ostrich1"),
    ],
)
def test_a_turn(engine, rules, before, move, after):
    turn = engine.resolve(seats_of(before), 3, move, rules=rules)
    assert " ".join(f"{card.species}{card.owner}" for card in turn.queue) == after


def test_there_is_a_choice_only_among_equals(rules):
    with pytest.raises(bb.IllegalMoveError, match=r"choose from rhino:1, rhino:3$"):
        bb.resolve(seats_of("bear dog bear"), 3, "rhino", rules=rules)
    with pytest.raises(bb.IllegalMoveError, match=r"choose from rhino$"):
        bb.resolve(seats_of("bear dog"), 3, "rhino:1", rules=rules)


def test_the_table_of_ten_animals_plays_as_the_reference(rules):
    check_tables(rules, queues=300)
