"""With own animals too, the core equals the reference."""

import itertools

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import beastbar as bb
from beastbar import reference
from beastbar.bar.simulation.deals import Deals, Variant, lineup_for
from own_animals import check_tables
from support import DOORS, records

# For each length of a line, every way to leave some of it in some order.
OUTCOMES = [
    [order for size in range(length + 1) for order in itertools.permutations(range(length), size)]
    for length in range(6)
]


@st.composite
def any_animal(draw, strength):
    """It does something arbitrary, but the same each time, in every queue."""
    salt, most = draw(st.integers(0, 2**32)), draw(st.integers(0, 4))
    wildness = draw(st.sampled_from([1, 3]))

    def action(line, me):
        number = hash((salt, line.index(me), me.choice, *[animal.strength for animal in line]))
        outcomes = OUTCOMES[len(line)]
        return line if number // 1000 % wildness else [line[at] for at in outcomes[number % len(outcomes)]]

    def choices(line):
        number = hash((salt, *[animal.strength for animal in line]))
        return [choice for choice in range(1, most + 1) if number >> choice + 8 & 1]

    points, recurs = draw(st.integers(0, 9)), draw(st.booleans())
    return bb.Animal(
        f"beast{strength}", strength=strength, points=points, action=action, choices=choices, recurs=recurs
    )


@st.composite
def rules_with_animals(draw, most):
    strengths = draw(st.lists(st.integers(1, 12), min_size=1, max_size=most, unique=True))
    size, admit = draw(st.just((5, 2)) | st.sampled_from(DOORS))
    return bb.Rules(
        animals=[draw(any_animal(strength)) for strength in strengths],
        scoring=draw(st.sampled_from(["count", "points"])),
        hand_size=draw(st.integers(1, 12)),
        queue_size=size,
        admit=admit,
    )


def check_games(rules, policies, games=24):
    """The kernel's games can be played again on the reference, to the same end."""
    job = Deals((Variant(lineup_for(policies, None), rules),), 7, None, ())
    for record in records(job, games):
        decks = record["decks"][: len(policies), : len(rules.species)].tolist()
        game = reference.Game.from_decks(decks, first=int(record["first"]), rules=rules)
        for index in record["moves"][: record["turns"]]:
            game.play(rules.moves[index])
        assert game.is_over and list(game.scores) == record["scores"][: len(policies)].tolist()


def check_batch(rules):
    batch, rng = bb.Batch(20, players=3, seed=1, rules=rules), np.random.default_rng(1)
    for _ in range(30):
        masks, rows = batch.legal_mask(), batch.observe()
        for game in range(len(batch)):
            view = batch.view(game)
            assert np.flatnonzero(masks[game]).tolist() == [move.index for move in view.legal_moves()]
            assert rows[game].tolist() == view.observation().tolist()
        batch.step((masks * rng.random(masks.shape)).argmax(axis=1))


@pytest.mark.parametrize(("decks", "most"), [(3, 2), pytest.param(20, 5, marks=pytest.mark.slow)])
def test_generated_animals(decks, most):
    @settings(max_examples=decks, phases=[Phase.generate])  # each deck takes seconds to work out
    @given(rules_with_animals(most))
    def check(rules):
        check_tables(rules, queues=150)
        check_games(rules, ["random", "greedy", "strategy: after(lead); len(drained); -choice"])
        check_batch(rules)

    check()


CHOOSERS = [
    bb.Animal(
        f"chooser{strength}",
        strength=strength,
        points=1,
        action=lambda line, me: line[me.choice - 1 :] + line[: me.choice - 1],
        choices=lambda line: (1, 2, 3, 4),
    )
    for strength in range(1, 13)
    if strength != bb.Species.CHAMELEON
]


@pytest.mark.slow
def test_the_most_moves_that_a_hand_can_have(kernel):
    """Eleven animals with four choices each, and a chameleon that can copy four of them."""
    rules = bb.Rules(animals=CHOOSERS, hand_size=12)
    check_games(rules, ["random", "greedy", "strategy: place; choice", "learned"], games=40)


@pytest.mark.slow
def test_a_deck_with_more_moves_than_a_signed_byte_can_number(tmp_path):
    def sometimes(line):
        return (1, 2, 3, 4) if len(line) % 2 else ()

    cards = [{"strength": each.strength, "points": 1, "choices": sometimes} for each in CHOOSERS]
    rules = bb.Rules(animals=[bb.Animal(f"fickle{card['strength']}", **card) for card in cards])
    check_games(rules, ["random", "greedy"])
    result = bb.simulate(["random"] * 2, games=200, seed=1, rules=rules)
    numbers = result.arrays("moves")["moves"]
    game = int(numbers.max(axis=1).argmax())
    assert numbers.max() > 127 and numbers.min() == -1
    assert [move.index for move in result.game(game).history] == numbers[game][numbers[game] >= 0].tolist()
    result.write_moves(tmp_path / "moves.csv")
    assert str(rules.moves[numbers.max()]) in (tmp_path / "moves.csv").read_text()


def moved(line, me, steps):
    place = line.index(me)
    line.insert(place - steps, line.pop(place))
    return line


def lion(line, me):
    if sum(animal.name == "lion" for animal in line) > 1:
        return line[:-1]
    return [me, *(animal for animal in line[:-1] if animal.name != "monkey")]


def giraffe(line, me):
    place = line.index(me)
    return moved(line, me, place > 0 and line[place - 1].strength < me.strength)


def monkey(line, me):
    band = [animal for animal in reversed(line) if animal.name == "monkey"]
    others = [animal for animal in line if animal.name not in ("monkey", "hippo", "crocodile")]
    return band + others if len(band) > 1 else line


def skunk(line, me):
    highest = sorted({animal.strength for animal in line if animal.name != "skunk"})[-2:]
    return [animal for animal in line if animal.strength not in highest]


def again(name, action=lambda line, me: line, **options):
    species = bb.Species(name)
    points = (4, 4, 4, 3, 3, 2, 4, 3, 2, 3, 2, 2)[species - 1]
    return bb.Animal(name, strength=int(species), points=points, action=action, **options)


OURS_AGAIN = [
    again("lion", lion),
    again("snake", lambda line, me: sorted(line, key=lambda animal: -animal.strength)),
    again("giraffe", giraffe, recurs=True),
    again("zebra"),
    again("seal", lambda line, me: line[::-1]),
    again("monkey", monkey),
    again("kangaroo", lambda line, me: moved(line, me, me.choice), choices=lambda line: (1, 2)[: len(line)]),
    again(
        "parrot",
        lambda line, me: [animal for place, animal in enumerate(line, 1) if place != me.choice],
        choices=lambda line: range(1, len(line) + 1),
    ),
    again("skunk", skunk),
]


@pytest.mark.parametrize("names", ["giraffe parrot zebra monkey", pytest.param("", marks=pytest.mark.slow)])
def test_ours_written_again_give_the_same_games(names):
    animals = [animal for animal in OURS_AGAIN if animal.name in names or not names]
    own, usual = bb.Rules(scoring="points", animals=animals), bb.Rules(scoring="points")
    assert list(map(str, own.moves)) == list(map(str, usual.moves))
    for policies in (["random"] * 4, ["greedy", "random"]):
        ours, theirs = (
            records(Deals((Variant(lineup_for(policies, None), rules),), 3, None, ()), 2000)
            for rules in (usual, own)
        )
        for one, other in zip(ours, theirs, strict=True):
            assert one["moves"].tolist() == other["moves"].tolist()
            assert one["scores"].tolist() == other["scores"].tolist()
