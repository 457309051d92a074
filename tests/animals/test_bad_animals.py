"""A bad animal is refused before any game, with its name, the queue and the cause."""

import gc
import itertools
import re
import sys

import pytest

import beastbar as bb
from beastbar.bar.policies.built_in import BUILT_IN
from beastbar.bar.policies.formula_names import QUESTION_NAMES, STRATEGY_NAMES
from beastbar.model.bar.animals import last_made, restored
from own_animals import CUCKOO


def animal(name="yak", **options):
    return bb.Animal(name, **{"strength": 6, "points": 3} | options)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (
            {"action": lambda line, me: [line[1]]},
            "action raises IndexError: list index out of range, on the queue [yak (me)]",
        ),
        ({"action": lambda line, me: None}, "action returns None, which is no list, on the queue [yak (me)]"),
        ({"action": lambda line, me: set(line)}, "which is no list"),
        ({"action": lambda line, me: "yak"}, "returns 'yak', which is no list"),
        ({"action": lambda line, me: [*line, "lion"]}, "adds 'lion', which is no animal of the line"),
        ({"action": lambda line, me: line + line[1:]}, "repeats the yak, on the queue [skunk, yak (me)]"),
        ({"action": lambda line, me: itertools.repeat(me)}, "repeats the yak"),
        ({"action": lambda line, me: setattr(me, "strength", 12)}, "action raises FrozenInstanceError"),
        ({"choices": lambda line: range(len(line))}, "choices gives 0, but the limit is 4 moves"),
        ({"choices": lambda line: range(1, len(line) + 2)}, "gives 5, but the limit is 4 moves"),
        ({"choices": lambda line: [True]}, "gives True"),
        ({"choices": lambda line: 2}, "choices returns 2, which is no list, on the queue []"),
        (
            {"action": lambda line, me: [line[-1]] if me is line[-1] else 1 / 0, "recurs": True},
            "[yak (me), skunk]",
        ),
    ],
)
def test_a_function_that_breaks_the_rules(options, words):
    with pytest.raises(ValueError, match=f"^the yak's .*{re.escape(words)}"):
        bb.Rules(animals=[animal(**options)])


def test_one_that_answers_differently_when_asked_again():
    seen = set()

    def remembers(line, me):
        names = tuple(each.name for each in line)
        is_new = names not in seen
        seen.add(names)
        return line if is_new or len(line) < 5 else line[::-1]

    with pytest.raises(ValueError, match=r"the yak's action answers differently .* on the queue \[lion"):
        bb.Rules(animals=[animal(action=remembers)])


@pytest.mark.parametrize(
    "name", ["", "two words", "3toed", "_yak", "y" * 21, "a:b", 7, "if", "red", "learned"]
)
def test_a_bad_name(name):
    with pytest.raises(ValueError, match="name"):
        animal(name)


def test_formulas_know_each_policy_that_needs_no_option():
    complete = {name for name, recipe in BUILT_IN.items() if all(o.default for o in recipe.options.values())}
    assert STRATEGY_NAMES.policies == complete


def test_no_word_of_a_formula_can_be_a_name():
    for names in (STRATEGY_NAMES, QUESTION_NAMES):
        for word in (*names.values, *names.functions, *names.zones, *names.moments, *names.policies):
            with pytest.raises(ValueError, match="is taken"):
                animal(word)


@pytest.mark.parametrize(
    "options",
    [
        {"strength": 0},
        {"strength": 13},
        {"points": -1},
        {"points": 2.5},
        {"action": lambda line: line},
        {"action": None},
        {"choices": [1, 2]},
        {"recurs": "no"},
    ],
)
def test_a_bad_argument(options):
    with pytest.raises(ValueError, match=f"the yak's {next(iter(options))}"):
        animal(**options)


@pytest.mark.parametrize(
    ("animals", "words"),
    [
        ([animal("lion")], "the name 'lion' is taken"),
        ([animal(), animal(strength=7)], "the name 'yak' is taken"),
        ([animal(), CUCKOO], "both have strength 6"),
        (["cuckoo"], "each of the animals"),
    ],
)
def test_a_bad_deck(animals, words):
    with pytest.raises(ValueError, match=words):
        bb.Rules(animals=animals)


def test_rules_play_an_animal_as_it_was_when_they_were_made(engine):
    """The edit shows only behind a queue of one animal."""

    def jumps(line, me):
        return [me, *line[:-1]] if len(line) - 1 >= shortest else line

    jumper, made = animal(action=jumps), []
    for shortest in (2, 1):  # noqa: B007 (the action reads it)
        made.append(bb.Rules(animals=[jumper]))
    turns = [engine.resolve([("lion", 1)], 0, "yak", rules=rules) for rules in made]
    assert [str(turn.queue[0].species) for turn in turns] == ["lion", "yak"] and made[0] != made[1]


def test_an_animal_of_the_line_equals_its_name_and_its_species():
    lion, kinds = bb.Species.LION, []
    comparisons = [
        lambda a: a != "lion",
        lambda a: a != lion,
        lambda a: lion != a,
        lambda a: a.name != lion,
        lambda a: lion != a.name,
        lambda a: a.name != lion.name,
        lambda a: a not in ("lion",),
        lambda a: a not in [lion],
        lambda a: a != 12,
    ]

    def eats_lions(line, me):
        if len(line) == 3:
            kinds.extend(
                {bool(keeps(each)) for keeps in comparisons} == {each.strength != 12} for each in line
            )
        return [each for each in line if each != "lion"]

    turn = bb.resolve(
        [("lion", 1), ("zebra", 1)], 0, "yak", rules=bb.Rules(animals=[animal(action=eats_lions)])
    )
    assert turn.drained == (bb.Card("lion", 1),) and len(kinds) > 800 and all(kinds)


@pytest.mark.parametrize("lions", [{"lion"}, {bb.Species.LION}], ids=["names", "species"])
def test_looking_for_an_animal_in_a_set_is_refused(lions):
    with pytest.raises(ValueError, match="in a list or tuple, not a set"):
        bb.Rules(animals=[animal(action=lambda line, me: [each for each in line if each not in lions])])


@pytest.mark.parametrize("lions", [{bb.Species.LION}, {bb.Species.LION: 1}], ids=["set", "dict"])
def test_looking_for_a_name_in_a_set_of_species_is_refused(lions):
    with pytest.raises(ValueError, match="finds a name only among names"):
        bb.Rules(animals=[animal(action=lambda line, me: [each for each in line if each.name not in lions])])


def test_a_name_is_found_in_a_dict_of_names():
    stays = {str(species): species != bb.Species.LION for species in bb.Species} | {"yak": True}
    rules = bb.Rules(animals=[animal(action=lambda line, me: [each for each in line if stays[each.name]])])
    assert bb.resolve([("lion", 1), ("zebra", 1)], 0, "yak", rules=rules).drained == (bb.Card("lion", 1),)


@pytest.mark.parametrize("spec", ["strategy: card == okapi", "prefer:order=okapi"])
def test_an_animal_that_only_a_file_has_named_must_still_be_made_first(spec):
    restored({"name": "okapi", "strength": 6, "points": 1, "recurs": False})
    with pytest.raises(bb.ParseError, match="must be made first"):
        bb.policy(spec)


def test_a_name_stays_a_word_when_nothing_else_holds_its_animal():
    animal("wombat")
    gc.collect()
    assert bb.Strategy("card == wombat").text == "card == wombat" and last_made("wombat").strength == 6


def test_an_action_that_exits_is_refused():
    with pytest.raises(ValueError, match="raises SystemExit"):
        bb.Rules(animals=[animal(action=lambda line, me: sys.exit(0))])


@pytest.mark.parametrize("rule", ["species", "scoring"])
def test_an_animal_that_the_rules_lack_does_not_stand_for_the_usual_one(rule):
    points = {CUCKOO if species == CUCKOO.strength else species: 1 for species in bb.Species}
    with pytest.raises(ValueError, match="the cuckoo, which these rules lack"):
        bb.Rules(**{rule: points if rule == "scoring" else list(points)})
