"""Each action and each ruling, on both engines. A queue is written entrance first; * marks seat 0's cards."""

import pytest

import beastbar as bb
from support import cards, cases


@pytest.fixture
def after(engine):
    def play(queue, move):
        line = [(word.strip("*"), 0 if "*" in word else 1) for word in queue.split()]
        turn = engine.resolve(line, 0, move)
        words = [
            " ".join(f"{card.species}{'' if card.owner else '*'}" for card in zone)
            for zone in (turn.admitted, turn.queue)
        ]
        return " | ".join(words) if turn.admitted else words[1]

    return play


RULES = {
    "a lion drains the monkeys and goes to the front": ("monkey zebra monkey*", "lion", "lion* zebra"),
    "a second lion is drained and nothing else happens": ("lion monkey", "lion", "lion monkey"),
    "a hippo passes all that it can": ("crocodile* snake seal", "hippo", "hippo* crocodile* snake seal"),
    "a hippo stops behind a lion": ("lion seal", "hippo", "lion hippo* seal"),
    "a hippo stops behind a hippo": ("hippo seal", "hippo", "hippo hippo* seal"),
    "a hippo stops behind a zebra": ("zebra seal", "hippo", "zebra hippo* seal"),
    "a hippo acts again each turn": ("hippo", "kangaroo:1", "hippo kangaroo*"),
    "a crocodile eats the weaker animals ahead": ("lion snake seal", "crocodile", "lion crocodile*"),
    "a crocodile stops at a zebra": ("seal zebra skunk", "crocodile", "seal zebra crocodile*"),
    "a crocodile stops at another crocodile": ("crocodile seal", "crocodile", "crocodile crocodile*"),
    "a crocodile acts again each turn": ("crocodile", "kangaroo:1", "crocodile"),
    "a snake sorts, and equals keep their order": ("seal* lion seal", "snake", "lion snake* seal* seal"),
    "a new giraffe passes one weaker animal": ("skunk seal", "giraffe", "skunk giraffe* seal"),
    "a giraffe does not pass a giraffe": ("giraffe", "giraffe", "giraffe giraffe*"),
    "an old giraffe steps once a turn": ("skunk seal giraffe", "zebra", "skunk giraffe seal zebra*"),
    "a zebra just queues": ("seal skunk", "zebra", "seal skunk zebra*"),
    "a zebra shields only against those behind it": ("crocodile zebra", "kangaroo:2", "crocodile zebra"),
    "a seal reverses the queue": ("lion zebra skunk", "seal", "seal* skunk zebra lion"),
    "a lone monkey does nothing": ("hippo seal", "monkey", "hippo seal monkey*"),
    "a band drains hippos and crocodiles": ("hippo crocodile monkey", "monkey", "monkey* monkey"),
    "a band leads in reversed order": ("monkey lion monkey*", "monkey", "monkey* monkey* monkey lion"),
    "a kangaroo jumps one": ("lion snake", "kangaroo:1", "lion kangaroo* snake"),
    "a kangaroo jumps two": ("lion snake", "kangaroo:2", "kangaroo* lion snake"),
    "a parrot shoos the animal chosen": ("lion snake", "parrot:1", "snake parrot*"),
    "actions ignore ownership": ("lion*", "parrot:1", "parrot*"),
    "a skunk drains the two strongest species": ("snake seal snake* monkey", "skunk", "monkey skunk*"),
    "a skunk never drains skunks": ("skunk lion", "skunk", "skunk skunk*"),
    "a chameleon acts with the strength that it copies": (
        "snake zebra",
        "chameleon:snake",
        "snake chameleon* zebra",
    ),
    "a chameleon is itself again for recurring actions": (
        "crocodile",
        "chameleon:crocodile",
        "crocodile chameleon*",
    ),
    "a chameleon as a lion is a second lion": ("lion monkey", "chameleon:lion", "lion monkey"),
    "a chameleon as a skunk is spared, others are not": (
        "skunk chameleon",
        "chameleon:skunk",
        "skunk chameleon*",
    ),
    "a chameleon makes a band with its owner's monkey": (
        "hippo monkey*",
        "chameleon:monkey",
        "chameleon* monkey*",
    ),
    "at five, two enter and the last is drained": (
        "lion snake seal skunk",
        "zebra",
        "lion snake | seal skunk",
    ),
}


@pytest.mark.parametrize("rule", RULES)
def test_rule(after, rule):
    queue, move, expected = RULES[rule]
    assert after(queue, move) == expected


FORBIDDEN = {
    "a parrot must shoo": ("lion", "parrot"),
    "a parrot never shoos itself": ("lion", "parrot:2"),
    "a kangaroo must jump": ("lion", "kangaroo"),
    "a kangaroo jumps no more than are queued": ("lion", "kangaroo:2"),
    "a chameleon must copy": ("lion", "chameleon"),
    "a chameleon copies only a species in the queue": ("lion", "chameleon:seal"),
}


@pytest.mark.parametrize("rule", FORBIDDEN)
def test_forbidden(after, rule):
    with pytest.raises(bb.IllegalMoveError, match="choose from"):
        after(*FORBIDDEN[rule])


def test_a_chameleon_cannot_copy_a_chameleon(after):
    assert after("chameleon", "chameleon") == "chameleon chameleon*"
    with pytest.raises(bb.ParseError):
        after("chameleon", "chameleon:chameleon")


def test_events_tell_the_turn(engine):
    turn = engine.resolve([("crocodile", 1), ("monkey", 1), ("kangaroo", 1)], 0, "chameleon:kangaroo:2")
    assert list(map(str, turn.events)) == [
        "seat 0's chameleon joins the queue",
        "seat 0's chameleon, as a kangaroo, jumps forward",
    ]
    turn = engine.resolve([("crocodile", 1), ("skunk", 0)], 0, "seal")
    assert turn.events[-1].describe(["red", "blue"]) == "blue crocodile eats red skunk and red seal"


@pytest.mark.parametrize("case", cases("turns"), ids=lambda case: case["why"])
def test_known_turn(engine, case):
    turn = engine.resolve(cards(case["queue"]), case["seat"], case["move"])
    assert (turn.queue, turn.admitted) == (cards(case["after"]), cards(case["admitted"]))
    assert sorted(turn.drained) == sorted(cards(case["drained"]))


def test_known_games(engine):
    for case in cases("games"):
        game = engine.Game.from_decks(
            case["decks"], first=case["first"], rules=bb.Rules(scoring=case["scoring"])
        )
        for move in case["moves"]:
            assert game.winners == ()
            game.play(move)
        assert game.is_over and game.legal_moves() == ()
        assert (game.queue, game.bar) == (cards(case["queue"]), cards(case["bar"]))
        assert (list(game.scores), list(game.winners)) == (case["scores"], case["winners"])


def perft(game, depth):
    if depth == 1:
        return len(game.legal_moves())
    total = 0
    for move in game.legal_moves():
        game.play(move)
        total += perft(game, depth - 1)
        game.undo()
    return total


@pytest.mark.parametrize("case", cases("perft"), ids=lambda case: f"{len(case['decks'])} players")
@pytest.mark.slow
def test_perft(engine, case):
    game = engine.Game.from_decks(case["decks"], first=case["first"])
    assert [perft(game, depth) for depth in range(1, 9)] == case["counts"]
