"""The compiled policies: their names, their options, and the player behind each."""

import functools
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from beastbar.bar.networks.network import Network
from beastbar.bar.networks.shipped import training_notes, weights_for
from beastbar.common import specs
from beastbar.common.errors import ParseError, quote
from beastbar.common.specs import Option, whole
from beastbar.model.bar.cards import distinct_species
from beastcore.bar.arguments import Setup
from beastcore.bar.players.expert.expert import Expert
from beastcore.bar.players.greedy import Greedy
from beastcore.bar.players.ismcts import TreeSearch
from beastcore.bar.players.learned import learned_player
from beastcore.bar.players.master import Master
from beastcore.bar.players.player import Player, Random
from beastcore.bar.players.prefer import Prefer
from beastcore.bar.players.search import Search
from beastcore.bar.players.strong import Strong

MAX_EFFORT = 10_000
_NEARLY_EQUAL = 0.04  # in log-odds, which in a level game is one point of the win
_IN_BAR = 1000  # greedy's weights are in thousandths of an animal in the bar


@dataclass(frozen=True)
class Recipe:
    options: Mapping[str, Option]
    build: Callable[..., Player]  # from a Setup and the options

    @property
    def needs_options(self) -> bool:
        """Whether its name alone is not yet a policy."""
        return any(option.default is None for option in self.options.values())


def _read_weights(name: str, text: str) -> list[int]:
    parts = text.split("+")
    if len(parts) != 4:
        raise ParseError(f"{name} must be four numbers joined by +, entrance first, not {quote(text)}")
    return [round(_IN_BAR * specs.number("a weight", part, -100, 100)) for part in parts]


def _read_path(name: str, text: str) -> str | None:
    if not text:
        raise ParseError(f"{name} needs the path of a file that `train` wrote, as in {name}=mine.npz")
    return None if text == _SHIPPED else text


_SHIPPED = "(shipped)"
_NETWORK = {"weights": Option(_read_path, _SHIPPED, is_path=True)}


def expert(setup: Setup, effort: int, weights: Network | None = None) -> Expert:
    return Expert(weights_for(setup, weights, "large"), compiled("greedy", setup), effort)


def master(setup: Setup, effort: int, weights: Network | None = None) -> Master:
    return Master(expert(setup, effort, weights), effort)


def can_be_solved(setup: Setup) -> bool:
    """Whether the solver of hidden hands supports these games."""
    return setup.players == 2 and setup.deck_size == setup.species.bit_count()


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
    "learned": Recipe(_NETWORK, lambda setup, weights: learned_player(setup, weights_for(setup, weights))),
    "strong": Recipe(
        _NETWORK, lambda setup, weights: Strong(weights_for(setup, weights, "large"), _NEARLY_EQUAL)
    ),
    "search": Recipe(
        {"worlds": whole(1_000_000, default=32), "depth": whole(48, default=4), **_NETWORK},
        lambda setup, worlds, depth, weights: Search(weights_for(setup, weights, "large"), worlds, depth),
    ),
    "ismcts": Recipe(
        {"iterations": whole(2_000_000, default=1000), **_NETWORK},
        lambda setup, iterations, weights: TreeSearch(weights_for(setup, weights, "large"), iterations),
    ),
    "expert": Recipe({"effort": whole(MAX_EFFORT, default=1), **_NETWORK}, expert),
    "master": Recipe(
        {"effort": whole(MAX_EFFORT, default=1), **_NETWORK},
        lambda setup, **options: (master if can_be_solved(setup) else expert)(setup, **options),
    ),
}


def parse(spec: str) -> tuple[str, dict[str, Any], str]:
    return specs.parse(spec, {name: recipe.options for name, recipe in BUILT_IN.items()})


def _has_network(name: str) -> bool:
    return _NETWORK.items() <= BUILT_IN[name].options.items()


def weights_file(spec: str) -> str | None:
    """The file of weights that a built-in policy's text names, if any."""
    name, options, _ = parse(spec)
    return options["weights"] if _has_network(name) else None


@functools.lru_cache(maxsize=128)
def compiled(spec: str, setup: Setup, network: Network | None = None) -> Player:
    """`network` is what the file of weights held when the policy was made."""
    name, options, _ = parse(spec)
    return BUILT_IN[name].build(setup, **options | ({"weights": network} if _has_network(name) else {}))


def notes(spec: str, setup: Setup, network: Network | None) -> list[str]:
    name = parse(spec)[0]
    found = training_notes(setup, network) if _has_network(name) else []
    if name == "master" and setup.players == 2 and not can_be_solved(setup):
        found.append("With cards set aside the hidden hands cannot be solved, so master plays as expert.")
    return found
