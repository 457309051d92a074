"""The names that a formula may use in Beasty Bar. docs/strategies.md says what each means."""

from collections.abc import Iterable
from dataclasses import replace

from beastbar.formulas.graph import Graph
from beastbar.formulas.names import Names
from beastbar.model.bar import vocabulary
from beastbar.model.bar.animals import MAKE_IT_FIRST, made_by_name
from beastbar.model.bar.cards import LONGEST_QUEUE, Kinds, Species

_ANIMALS = ("card", "acts_as", "at", "last_card", "last_acts_as", "strongest", "weakest")
# The readings and operations whose values are always from 0 to 1.
_SHARES = frozenset({"won", "reaches_bar", "door", "random", "noise", "in"})
_TRUTHS = frozenset({"less", "at_most", "equal", "unequal", "both", "either"})

STRATEGY_NAMES = Names(
    constants={str(species): species.strength for species in Species},
    values=vocabulary.VALUES,
    functions=vocabulary.FUNCTIONS,
    places=dict.fromkeys(("at", "side"), LONGEST_QUEUE - 1),
    zones=vocabulary.ZONES,
    own_zones=frozenset({"hand", "pile"}),
    moments=("after",),
    policies=vocabulary.POLICIES,
    refused=dict.fromkeys(
        (*vocabulary.QUESTION_VALUES, "final"),
        "belongs in a question about finished games, and a strategy cannot use it",
    ),
    if_unknown=MAKE_IT_FIRST,
)

QUESTION_NAMES = replace(
    STRATEGY_NAMES,
    values=vocabulary.VALUES | vocabulary.QUESTION_VALUES,
    moments=vocabulary.MOMENTS,
    known_afterwards=frozenset({"won", "reaches_bar", "final"}),
    policies=frozenset(),
    refused=dict.fromkeys(
        ("final(turn)", "final(own_turn)"),
        "is unclear, since no card is played at the end; "
        "the game's length is turn - 1 + cards_left - final(cards_left)",
    ),
)


def with_any_of(names: Names, words: Iterable[str]) -> Names:
    """Let these words pass as animals too, in a text whose rules are not known yet."""
    return replace(
        names, constants=dict.fromkeys(set(words) - vocabulary.RESERVED, 0) | dict(names.constants)
    )


def with_kinds(names: Names, kinds: Kinds) -> Names:
    """Give the names the animals of some rules, and a reason to refuse each other animal."""
    missing = dict.fromkeys(made_by_name, "is not in play: these rules lack it among their own animals")
    missing |= {str(ours): f"is not in play: the {kinds[ours - 1]} has its place" for ours in Species}
    constants = {str(kind): kind.strength for kind in kinds}
    return replace(names, constants=constants, refused=missing | dict(names.refused))


def gives_species(graph: Graph, line: int) -> bool:
    """Whether a formula's values are animals, so that they can be shown by name."""
    animals: set[int] = set()
    for number in graph.behind([line]):
        node = graph.nodes[number]
        picked = {"minimum": node.operands, "maximum": node.operands, "select": node.operands[1:]}.get(
            node.operation
        )
        picked = node.operands if node.reads("best") else picked
        if node.reads(*_ANIMALS) or (picked and animals.issuperset(picked)):
            animals.add(number)
    return line in animals


def gives_shares(graph: Graph, line: int) -> bool:
    """Whether a formula's form keeps its values from 0 to 1, so that its mean is a percentage."""
    shares: set[int] = set()
    for number in graph.behind([line]):
        node = graph.nodes[number]
        if node.reads("best"):
            is_share = node.operands[0] in shares
        elif node.reading:
            is_share = node.reading.name in _SHARES
        elif node.operation == "constant":
            is_share = 0 <= node.constant <= 1
        elif node.operation == "subtract":
            is_share = graph.nodes[node.operands[0]].constant == 1 and node.operands[1] in shares
        elif node.operation in ("select", "minimum", "maximum", "multiply"):
            is_share = shares.issuperset(node.operands[-2:])
        else:
            is_share = node.operation in _TRUTHS
        if is_share:
            shares.add(number)
    return line in shares
