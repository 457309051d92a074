"""Any text either works or raises ParseError with its line and column."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import beastbar as bb
import formula_texts

VIEW = bb.View.from_position(hand=["lion", "seal", "skunk", "zebra"])
SLIPS = [
    ("card = lion; learned", 1, 1, "write =="),
    ("door = 1; learned", 1, 1, "write =="),
    ("lead; lead = 0; learned", 1, 7, "write =="),
    ("lion = card; learned", 1, 1, "write =="),
    ("ahead = lead > 0; ahead; ahead = 1; learned", 1, 26, "write =="),
    ("card == lion or hippo", 1, 17, "x in (a, hippo)"),
    ("card == (lion or hippo)", 1, 10, "always true"),
    ("turn == (1 or 2)", 1, 10, "compared with nothing"),
    ("-skunk; learned", 1, 2, "card != skunk"),
    ("card != lion or card != hippo", 1, 17, "card not in (lion, hippo)"),
    ("card == lion and card == hippo", 1, 18, "card in (lion, hippo)"),
    ("card != lion and hippo", 1, 18, "x != hippo"),
    ("lion and hippo in queue", 1, 1, "lion in queue"),
    ("own_turn == 1 or 2", 1, 18, "x == 2"),
    ("not skunk", 1, 5, "write card != skunk"),
    ("1 if lion else 0", 1, 6, "write card == lion"),
    ("lion; learned", 1, 1, "write card == lion"),
    ("after(lead)\n+ side(1)", 2, 1, "put brackets around both"),
    ("w = after(lead)\n  +side(1)\nw", 2, 3, "put brackets around both"),
    ("after(lead)\n\t- card", 2, 2, "put brackets around both"),
    ("after(lead) +\n  card", 1, 14, "put brackets around them"),
    ("door\n  and lead > 0", 2, 3, "put brackets around them"),
    ("not (card = lion)", 1, 11, "write =="),
    ("wait = 6\ncard == lion and turn = wait", 2, 23, "write =="),
    ("door && lead", 1, 6, "write and instead of &&"),
    ("door || lead", 1, 6, "write or instead of ||"),
    ("!door", 1, 1, "write not instead of !"),
    ("lead ** 2", 1, 6, "x * x"),
    ("lead − 1", 1, 6, "write - instead of −"),
    ("card is lion", 1, 9, "write == instead of is"),
    ('card == "lion"', 1, 9, "write lion without quotes"),
    ("card == “Lion”", 1, 9, "write lion without quotes"),
    ("1 + hand", 1, 5, "write len(hand)"),
    ("len(lead)", 1, 5, "len takes a zone"),
    ("len(theirs(hand))", 1, 5, "write theirs(unplayed)"),
    ("later = after(pile)\nlion in theirs(later)", 2, 9, "pile is hidden"),
    ("# mine\r\n\r\n\t  leed", 3, 4, "did you mean 'lead'?"),
    ("card == Lion", 1, 9, "did you mean 'lion'?"),
    ("patience = 6; turn < patiense", 1, 22, "did you mean 'patience'?"),
    ("é = 1; é + ü", 1, 12, "unknown name 'ü'"),
    ("x = x + 1; x", 1, 5, "unknown name 'x'"),
    ("w = 1\nw = 2\nw", 2, 1, "set twice"),
    *((name, 1, 1, "belongs in a question") for name in ("seat", "won", "reaches_bar", "final(lead)")),
    ("at(0)", 1, 4, "a place from 1"),
    ("side", 1, 1, "write side(...)"),
    ("min(lead)", 1, 1, "two numbers or more"),
    ("after(lead, 1)", 1, 1, "one argument"),
    ("card in (lion)", 1, 10, "for one value write =="),
    ("0,5 * lead", 1, 1, "as in 0.5"),
    ("2lead", 1, 1, "* missing?"),
    ("2(lead + 1)", 1, 1, "* missing?"),
    ("queue[0]", 1, 1, "as in at(1)"),
    ("lead\nafter(lead", 2, 6, "never closed"),
    ("lead +", 1, 7, "not a formula"),
    ("1e39", 1, 1, "at most 3.4e+38"),
    ("1\x00", 1, 2, "not plain text"),
    ("lead # \ud800", 1, 8, "not a character"),
    ("import os", 1, 1, "a line is a formula"),
    ("print(1)", 1, 1, "unknown name 'print'"),
    *((text, 1, 1, "no formula here") for text in ("", " \n\n", "# soon", "wait = 6")),
]


def chain(step, length):
    """Each definition is made from the one before."""
    steps = [f"a{index + 1} = {step.format(f'a{index}')}" for index in range(length)]
    return "\n".join(["a0 = card", *steps, f"a{length}"])


LONG_LIST = "many = (" + "1," * 4000 + ")\n"
TOO_LARGE = {
    "characters": ("1" + " " * 20_000, "20,000 characters"),
    "megabytes": ("lead\n" * 2_000_000, "20,000 characters"),
    "brackets": ("(" * 51 + "1" + ")" * 51, "50 levels"),
    "open brackets": ("(" * 19_000, "50 levels"),
    "conditions": ("1 if 1 else " * 1500 + "1", "nest"),
    "signs": ("-" * 19_000 + "1", "nest"),
    "nots": ("not " * 4000 + "1", "nest"),
    "calls": ("at" + "(1)" * 6000, "nested|missing"),
    "sum": ("card+" * 2001 + "1", "2,000 operations"),
    "longest sum": ("1+" * 9999 + "1", "too long|2,000 operations"),
    "comparisons": ("1<" * 9000 + "1", "2,000 operations"),
    "definitions": (chain("{0}*{0}+{0}-1", 700), "2,000 operations"),
    "list": (LONG_LIST + "card in many\n" * 900, "2,000 operations"),
    "shifted list": (LONG_LIST + "x = after(many)\n" * 700 + "1", "2,000 operations"),
    "digits": ("9" * 5000, "digits"),
    "name": ("x" * 20_000, "unknown name"),
}


def refusal(text):
    with pytest.raises(bb.ParseError) as caught:
        bb.Strategy(text)
    return str(caught.value)


def value_of_the_lion(text):
    return bb.Strategy(text).explain(VIEW)[bb.Move.parse("lion")]


@pytest.mark.parametrize(("text", "line", "column", "advice"), SLIPS, ids=ascii)
def test_a_slip_is_pointed_out(text, line, column, advice):
    assert refusal(text).startswith(f"line {line}, column {column}: ")
    assert advice in refusal(text)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("after(lead); -card", (0, -12)),
        ("\n    after(lead)\n    -card\n", (0, -12)),
        ("after(lead)\n- card", (0, -12)),
        ("(1\n  + card\n  - 2)", (11,)),
        ("+card", (12,)),
        ("not skunk in hand; not card == skunk", (0, 1)),
        ("lion = 0; not lion", (1,)),
        ("door = 3; door", (3,)),
        ("spare = 3; count = 2; card", (12,)),
        ("careful = 1; careful and card == lion", (1,)),
    ],
)
def test_what_only_resembles_a_slip_keeps_its_meaning(text, values):
    assert value_of_the_lion(text) == values


def test_slips_are_refused_in_questions_and_in_beast_arena():
    with pytest.raises(bb.ParseError, match=r"where, .* write == to compare"):
        bb.query("random", "won", where="lead = 0")
    with pytest.raises(bb.ParseError, match=r"where, .* always true"):
        bb.query("random", "won", where="card == lion or hippo")
    for text, advice in [
        ("raise", "write raises"),
        ("raise and odds > 0.5", "write raises"),
        ("fights = 1; stacks", "write =="),
        ("round == 1 or 2", "x == 2"),
    ]:
        with pytest.raises(bb.ParseError, match=advice):
            bb.arena.Strategy(text)


@pytest.mark.parametrize(("text", "cause"), TOO_LARGE.values(), ids=TOO_LARGE)
def test_a_text_beyond_the_limits_gets_a_short_error(text, cause):
    message = refusal(text)
    assert re.match(rf"line \d+, column \d+: .*({cause})", message)
    assert len(message) < 300


@pytest.mark.parametrize("text", ["007", "9" * 5000], ids=["zeros", "digits"])
def test_advice_that_holds_only_for_python_is_left_out(text):
    assert not re.search(r"octal|sys\.", refusal(text))


def test_a_text_at_the_limits_works():
    assert value_of_the_lion("card".ljust(20_000)) == (12,)
    assert value_of_the_lion("abs(" * 50 + "card" + ")" * 50) == (12,)
    assert value_of_the_lion("card+" * 2000 + "1") == (24_001,)
    assert value_of_the_lion("card;" * 4000) == (12,) * 4000


def test_a_text_that_doubles_through_definitions_stays_small():
    assert value_of_the_lion(chain("{0} + {0}", 100)) == (12 * 2.0**100,)
    assert value_of_the_lion(chain("max({0},after({0}))", 600)) == (12,)


def test_a_long_text_is_still_told_by_its_name():
    text = "after(lead+0.6*side(1)+0.45*side(2)+0.25*side(3)+0.1*side(4))+card"
    name = str(bb.Strategy(text))
    assert name.startswith(f"strategy: {text[:50]}")
    assert len(name) < 80 and name != str(bb.Strategy(text.replace("+card", "-card")))


def test_strategies_that_differ_in_a_definition_have_different_names():
    result = bb.simulate(["strategy: w=1; w*card", "strategy: w=-1; w*card"], games=1)
    assert result.policies == ("strategy: w=1; w*card", "strategy: w=-1; w*card")
    assert str(bb.Strategy("w=1; w*card").with_params(w=-1)) == result.policies[1]


@pytest.mark.parametrize(
    ("game", "line", "size"), [(bb, "card", {"games": 1}), (bb.arena, "cost", {"hands": 1})]
)
def test_different_policies_of_one_name_are_numbered(game, line, size):
    high, low = (game.Strategy(f"{sign}{line}", name="mine") for sign in ("", "-"))
    assert game.simulate([high, low, high], **size).policies == ("mine", "mine #2", "mine")


def test_a_bad_parameter_is_named():
    patient = bb.Strategy("wait = 6; turn < wait")
    with pytest.raises(ValueError, match=r"'wiat'.*wait"):
        patient.with_params(wiat=4)
    for value in (float("nan"), float("inf"), 1e39, "4", None):
        with pytest.raises(ValueError, match="wait"):
            patient.with_params(wait=value)


PIECES = [*"()[],;=#\\\n\r\t.-*'_0e\x00\x0c\x85\xa0\ufeff\u2028²ﬁ٣", " if ", " in ", "not ", "None", "hand"]


@settings(max_examples=300)
@given(
    text=formula_texts.strategies(),
    edits=st.lists(st.tuples(st.integers(0, 999), st.integers(0, 3), st.sampled_from(PIECES)), min_size=1),
)
@pytest.mark.slow
def test_a_damaged_text_works_or_is_refused_at_a_place_in_it(text, edits):
    for start, removed, piece in edits[:2]:
        start %= len(text)
        text = text[:start] + piece + text[start + removed :]
    try:
        player = bb.Strategy(text)
    except bb.ParseError as error:
        line, column = map(int, re.match(r"line (\d+), column (\d+): ", str(error)).groups())
        assert 1 <= column <= len(re.split(r"\r\n|\r|\n", text)[line - 1]) + 1
    else:
        assert player.choose(VIEW) in VIEW.legal_moves()
        changed = dict.fromkeys(player.params, -2.5)
        assert player.with_params(**changed).params == changed
