"""Hypothesis writes valid strategies. The words come from the docs, not from the parser's tables."""

import re

from hypothesis import strategies as st

import beastbar as bb

NAMES = ["players", "turn", "own_turn", "cards_left", "score", "lead", "tie_break"]
NAMES += ["card", "acts_as", "choice", "door", "place", "learned"]
HISTORY = ["last_card", "last_acts_as", "last_choice"]
LUCK = ["random", "noise"]
OWN_ZONES = ["hand", "pile"]
OPEN_ZONES = ["unplayed", "queue", "bar", "drain", "admitted", "drained"]
ZONES = [
    *OWN_ZONES,
    *OPEN_ZONES,
    *(f"mine({zone})" for zone in OWN_ZONES + OPEN_ZONES),
    *(f"theirs({zone})" for zone in OPEN_ZONES),
]
# Among them are what is not a number, the infinities, a negative zero and numbers too small for 24 bits.
NUMBERS = ["0", "1", "2", "3", "4", "5", "13", "33", "-1", "0.1", "1.5", "-0.0", "16777217", "1e-42", "3e38"]
NUMBERS += ["True", "False", "(3e38 * 9)", "(-3e38 * 9)", "(3e38 * 9 * 0)", *map(str, bb.Species)]
# Each {} is a number and each {zone} a zone.
FORMS = [
    *(f"({{}} {sign} {{}})" for sign in ("+", "-", "*", "/", "<", "<=", "==", "!=", ">=", ">", "and", "or")),
    *(
        f"{function}({{}})"
        for function in ("abs", "at", "side", "points", "place_of", "count", "after", "best", "-", "+")
    ),
    *("min({}, {})", "max({}, {})", "min({}, {}, {})", "max({}, {}, {})", "(not {})", "({} if {} else {})"),
    *("({} * {} + {})", "({} - {} / {})", "({} < {} <= {})", "({} and {} or {})", "after({} - {})"),
    *("({} in ({}, {}))", "({} not in ({},))", "({} in {zone})", "({} not in {zone})"),
    *("len({zone})", "total({zone})", "len(after({zone}))", "strongest({zone})", "weakest({zone})"),
]
PLACES = [f"{function}({place})" for function in ("at", "side") for place in range(1, 5)]
READINGS = [
    *NAMES,
    *PLACES,
    *(f"{function}({zone})" for function in ("len", "total", "strongest", "weakest") for zone in ZONES),
    *(f"{species} in {zone}" for species in ("card", "skunk", "lion", "at(1)") for zone in ZONES),
    *(f"{function}({x})" for function in ("at", "side", "points") for x in ("choice", "card / 2", "lead")),
    *(
        f"{function}({x})"
        for function in ("place_of", "count")
        for x in ("card", "at(2)", "at(4)", "card / 2")
    ),
    *("best(learned)", "best(-card)", "best(lead)", "best(side(1) - best(place))"),
]


def without_slips(form, operands):
    """As a condition, an animal or a number that is written out would be a slip."""
    if not re.search(r"\b(and|or|not|if) \{", form):
        return operands
    return [f"({each} + 0)" if re.fullmatch(r"[-+()]*[\w.-]+\)*", each) else each for each in operands]


def _number(draw, names, depth):
    if depth == 0 or draw(st.integers(0, 5)) == 0:
        return draw(st.sampled_from(draw(st.sampled_from([names, names, PLACES, NUMBERS]))))
    form = draw(st.sampled_from(FORMS))
    operands = without_slips(form, [_number(draw, names, depth - 1) for _ in range(form.count("{}"))])
    text = form.format(*operands, zone=draw(st.sampled_from(ZONES)) if "zone" in form else None)
    # A place that is written out must be one of the four, so let this one be worked out.
    return f"{form[:-4]}({operands[0]} + 0)" if form in ("at({})", "side({})") else text


def _line(text):
    """An animal alone, or a line that begins with a plus, would be a slip."""
    return f"({text} + 0)" if (text.isidentifier() and text not in NAMES) or text.startswith("+") else text


@st.composite
def strategies(draw, luck=True, history=True):
    """A few definitions, of which some hide a built-in name, and then a few lines."""
    names, lines = [*NAMES, *(LUCK if luck else ()), *(HISTORY if history else ())], []
    for name in draw(st.lists(st.sampled_from(["x", "größe", "lead", "door"]), max_size=3, unique=True)):
        lines.append(f"{name} = {_number(draw, names, 2)}")
        names = [name, name, *names]
    lines += [_line(_number(draw, names, 3)) for _ in range(draw(st.integers(1, 4)))]
    lines += sorted(
        {name for name in ("lead", "door") if names.count(name) > 1}
    )  # unused, it would be a slip
    return draw(st.sampled_from(["\n", "; ", "  # why\r\n\r\n"])).join(lines)
