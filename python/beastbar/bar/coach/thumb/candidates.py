"""The rules that `discover` chooses from. Each needs only what a person can see and work out for one turn."""

from collections.abc import Iterator

from beastbar.display.text import listed
from beastbar.model.bar.animals import Animal
from beastbar.model.bar.rules import Rules

_GUESTS = "total(mine(admitted)) - total(theirs(admitted))"
_DRAINED = "len(theirs(drained)) - len(mine(drained))"
_FRONT = "after(side(1) + side(2))"
_BEST_COUNT = "Lead the others by most."
_ORDINALS = {3: "third", 4: "fourth", 5: "fifth"}
_WEAPONS = (
    "parrot skunk",
    "parrot chameleon skunk",
    "parrot chameleon skunk seal",
    "parrot chameleon skunk crocodile",
    "parrot chameleon skunk crocodile seal",
    "parrot chameleon skunk crocodile seal lion",
    "chameleon seal",
    "seal snake lion hippo",
    "seal lion",
)
_FILLERS = ("zebra giraffe", "zebra giraffe kangaroo", "zebra giraffe kangaroo monkey", "kangaroo monkey")
_ORDERS = (
    "zebra, giraffe, kangaroo, monkey, hippo, snake, lion, seal, crocodile, skunk, chameleon, parrot",
    "zebra giraffe kangaroo monkey, hippo snake, lion seal crocodile, skunk chameleon parrot",
    "zebra giraffe, kangaroo monkey hippo, snake lion crocodile, seal skunk, chameleon parrot",
)


def _of_the_queue(rules: Rules) -> Iterator[tuple[str, str]]:
    full, score = rules.queue_size, "guests" if rules.scoring == "count" else "points"
    nearly, two_short = f"after(len(queue)) != {full - 1}", f"after(len(queue)) == {full - 2}"
    yield f"Gain the most {score} on the others in this turn.", _GUESTS
    yield f"Get as many {score} into the bar as you can.", "total(mine(admitted))"
    yield f"Let the others get as few {score} as you can.", "-total(theirs(admitted))"
    yield "Drain as many of the others' animals as you can, less any of your own.", _DRAINED
    yield "Drain at least two more of the others' animals than of your own.", f"{_DRAINED} >= 2"
    yield "Do not drain more of your own animals than of the others'.", f"{_DRAINED} >= 0"
    yield "Drain as few of your own animals as you can.", "-len(mine(drained))"
    yield "Drain as many of the others' animals as you can.", "len(theirs(drained))"
    yield "Drain the strongest animal of another that you can.", "strongest(theirs(drained))"
    yield "Keep the card that you play out of the drain.", "card not in mine(drained)"
    yield "Take the first place, or else leave it empty.", "after(side(1))"
    yield "Lead the others by as much as you can in the first two places.", _FRONT
    yield (
        "Lead the others by as much as you can in the first three places.",
        "after(side(1) + side(2) + side(3))",
    )
    yield "Hold both of the first two places if you can.", f"{_FRONT} == 2"
    yield "Do not leave both of the first two places to others.", f"{_FRONT} > -2"
    yield (
        "Have the strongest animal in the queue.",
        "after(strongest(mine(queue)) > strongest(theirs(queue)))",
    )
    yield "Leave the others' strongest queued animal as weak as you can.", "-after(strongest(theirs(queue)))"
    yield (
        "Lead the others by as many queued animals as you can.",
        "after(len(mine(queue)) - len(theirs(queue)))",
    )
    yield "Leave the queue as long as you can.", "after(len(queue))"
    yield "Leave the queue as short as you can.", "-after(len(queue))"
    for length in range(1, full):
        yield f"Leave a queue of {length}.", f"after(len(queue)) == {length}"
        yield f"Do not leave a queue of {length}.", f"after(len(queue)) != {length}"
    yield (
        f"Leave a queue of {full - 1} only if both of the first two are yours.",
        f"{nearly} or {_FRONT} == 2",
    )
    yield f"Leave a queue of {full - 1} only if one of the first two is yours.", f"{nearly} or {_FRONT} >= 0"
    yield "Leave an odd number in the queue.", "after(len(queue)) in (1, 3)"
    yield (
        f"Leave a queue of {full - 2}, unless the first two are both others'.",
        f"{two_short} and {_FRONT} > -2",
    )
    yield f"Leave a queue of {full - 2}, and avoid one of {full - 1}.", f"({two_short}) + ({nearly})"
    yield (
        f"Count 2 for a new guest and 1 for each of the first two places. {_BEST_COUNT}",
        f"2 * ({_GUESTS}) + {_FRONT}",
    )
    yield (
        f"Count 2 for a new guest, and take off 1 for a drained animal. {_BEST_COUNT}",
        f"2 * ({_GUESTS}) + {_DRAINED}",
    )
    yield (
        f"Count 1 for each of the first two places, and take off 1 for a drained animal. {_BEST_COUNT}",
        f"{_DRAINED} + {_FRONT}",
    )
    yield "Open the door only if you get a guest.", "not door or len(mine(admitted)) > 0"
    yield "Get a guest if you can.", "len(mine(admitted)) > 0"
    yield "Open the door only if all the guests are yours.", "len(theirs(admitted)) == 0"
    yield "Play your weakest card.", "-card"
    yield "Play your strongest card.", "card"


def _is_one_of(names: list[str]) -> str:
    return f"card == {names[0]}" if len(names) == 1 else f"card in ({', '.join(names)})"


def _of_some_animals(names: list[str], rules: Rules) -> Iterator[tuple[str, str]]:
    """When to play these, and when to keep them."""
    words, full = f"the {listed(names)}", rules.queue_size
    keeps = _is_one_of(names).replace(" == ", " != ").replace(" in ", " not in ")
    yield f"Keep {words}.", keeps
    if len(names) > 1:
        yield f"Keep {words} for the {_ORDINALS[full]} place.", f"{keeps} or len(queue) == {full - 1}"
        yield f"Keep {words} until the queue has {full - 2} or more.", f"{keeps} or len(queue) >= {full - 2}"
        yield f"Keep {words}, unless playing one gets you a guest.", f"{keeps} or len(mine(admitted)) > 0"
        yield (
            f"Keep {words}, unless you drain two more of the others' than of your own.",
            f"{keeps} or {_DRAINED} >= 2",
        )
        yield (
            f"Keep {words}, unless you leave a queue of {full - 2}.",
            f"{keeps} or after(len(queue)) == {full - 2}",
        )
        yield f"Keep {words} during your first six turns.", f"{keeps} or own_turn > 6"


def first_list(rules: Rules) -> list[str]:
    """The formulas with which a search begins. From nothing it would stop at a worse list."""
    return [_GUESTS, f"after(len(queue)) == {rules.queue_size - 2}", _DRAINED, _FRONT]


def candidates_for(rules: Rules) -> dict[str, str]:
    """Each rule's formula by its sentence, for the animals and the door of these rules."""
    in_play, found = [str(kind) for kind in rules.species], dict(_of_the_queue(rules))

    def playing(group: str) -> list[str]:
        return [name for name in group.split() if name in in_play]

    for names in filter(None, map(playing, (*_WEAPONS, *in_play))):
        found |= _of_some_animals(names, rules)
    own = [str(kind) for kind in rules.species if isinstance(kind, Animal)]
    for names in filter(None, map(playing, (*_FILLERS, "zebra", "hippo", "snake", *own))):
        found[f"Play the {listed(names).replace(' and ', ' or ')}."] = _is_one_of(names)
    for order in _ORDERS:
        if len(groups := list(filter(None, map(playing, order.split(","))))) > 1:
            words = ", ".join(" or ".join(names) for names in (*groups, own) if names)
            terms = (f"{len(groups) - place} * ({_is_one_of(names)})" for place, names in enumerate(groups))
            found[f"Spend your cards in this order: {words}."] = " + ".join(terms)
    if len(playing("lion hippo skunk")) == 3:
        found["Keep the lion and hippo while another's skunk is still to come."] = (
            "card not in (lion, hippo) or skunk not in theirs(unplayed)"
        )
    return found
