"""The compiled policies: their names, their options, and the player behind each."""

import functools
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from beastbar.bar.policies.weights import weights_for
from beastbar.common import specs
from beastbar.common.errors import ParseError, quote
from beastbar.common.specs import Option, whole
from beastbar.model.bar.cards import distinct_species
from beastcore.bar.arguments import Setup
from beastcore.bar.players.expert.expert import Expert
from beastcore.bar.players.greedy import Greedy
from beastcore.bar.players.ismcts import TreeSearch
from beastcore.bar.players.learned import LearnedInLanes
from beastcore.bar.players.master import Master
from beastcore.bar.players.player import Player, Random
from beastcore.bar.players.prefer import Prefer
from beastcore.bar.players.search import Search

MAX_EFFORT = 10_000
_IN_BAR = 1000  # greedy's weights are in thousandths of an animal in the bar


@dataclass(frozen=True)
class Recipe:
    options: Mapping[str, Option]
    build: Callable[..., Player]  # from a Setup and the options


def _read_weights(name: str, text: str) -> list[int]:
    parts = text.split("+")
    if len(parts) != 4:
        raise ParseError(f"{name} must be four numbers joined by +, entrance first, not {quote(text)}")
    return [round(_IN_BAR * specs.number("a weight", part, -100, 100)) for part in parts]


def expert(setup: Setup, effort: int) -> Expert:
    return Expert(weights_for(setup), compiled("greedy", setup), effort)


def master(setup: Setup, effort: int) -> Master:
    return Master(expert(setup, effort), effort)


# The one list of these policies: the functions, the commands and their help all read it.
BUILT_IN: dict[str, Recipe] = {
    "random": Recipe({}, lambda setup: Random()),
    "greedy": Recipe(
        {"weights": Option(_read_weights, "0.6+0.45+0.25+0.1")},
        lambda setup, weights: Greedy(setup, _IN_BAR, weights),
    ),
    "prefer": Recipe(
        {"order": Option(lambda name, text: distinct_species("the order", text.split("+")))},
        lambda setup, order: Prefer(order),
    ),
    "learned": Recipe({}, lambda setup: LearnedInLanes(setup, weights_for(setup))),
    "search": Recipe(
        {"worlds": whole(1_000_000, default=32), "depth": whole(48, default=4)},
        lambda setup, worlds, depth: Search(weights_for(setup), worlds, depth),
    ),
    "ismcts": Recipe(
        {"iterations": whole(2_000_000, default=1000)},
        lambda setup, iterations: TreeSearch(weights_for(setup), iterations),
    ),
    "expert": Recipe({"effort": whole(MAX_EFFORT, default=1)}, expert),
    "master": Recipe(
        {"effort": whole(MAX_EFFORT, default=1)},
        lambda setup, effort: (master if setup.players == 2 else expert)(setup, effort),
    ),
}


def parse(spec: str) -> tuple[str, dict[str, Any], str]:
    return specs.parse(spec, {name: recipe.options for name, recipe in BUILT_IN.items()})


@functools.lru_cache(maxsize=128)
def compiled(spec: str, setup: Setup) -> Player:
    name, options, _ = parse(spec)
    return BUILT_IN[name].build(setup, **options)
