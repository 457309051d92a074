"""The compiled policies: their names, their options, and the player behind each."""

import functools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, cast

from beastbar.bar.game import encoding, endings
from beastbar.bar.networks.fitting import network_for
from beastbar.bar.networks.network import Network
from beastbar.bar.networks.shipped import is_shipped
from beastbar.bar.policies.base import NO_HANDICAP, Handicap
from beastbar.common import checks, specs
from beastbar.common.errors import ParseError, quote
from beastbar.common.specs import Option, whole
from beastbar.model.bar.animals import MAKE_IT_FIRST, made_by_name
from beastbar.model.bar.cards import OURS, distinct_species
from beastcore.bar.arguments import Setup, Weights
from beastcore.bar.players.compiled import (
    Expert,
    Greedy,
    Master,
    Player,
    Prefer,
    Random,
    Search,
    Strong,
    TreeSearch,
    learned_player,
)

MAX_EFFORT = 10_000
FEW_DEALS = 1_000_000
# How far below the best a move may be rated and still be mixed in by strong, in log-odds. In a level game
# 0.04 is one point of the win. Where the deal does little to vary the games, the player must do more.
_NEARLY_EQUAL, _NEARLY_EQUAL_IN_FEW_DEALS = 0.04, 0.2
_IN_BAR = 1000  # greedy's weights are in thousandths of an animal in the bar


@dataclass(frozen=True)
class Builder:
    options: Mapping[str, Option]
    # This takes a Setup and the options, with the core's form of any network as `weights`.
    build: Callable[..., Player]
    size: str | None = None  # the size of the network that it wants, if it uses one


def _read_weights(name: str, text: str) -> list[int]:
    parts = text.split("+")
    if len(parts) != 4:
        raise ParseError(f"{name} must be four numbers joined by +, entrance first, not {quote(text)}")
    return [round(_IN_BAR * specs.number("a weight", part, -100, 100)) for part in parts]


def _read_order(name: str, text: str) -> list[str]:
    return [word.strip().lower() for word in text.split("+")]


def _read_ending(name: str, text: str) -> int | None:
    if text == _USUAL:
        return None
    deepest = max(endings.DEEPEST.values())
    return checks.whole_number(name, int(text) if text.isdecimal() else text, 0, deepest)


def _read_path(name: str, text: str) -> str | None:
    if not text:
        raise ParseError(f"{name} needs the path of a file that `train` wrote, as in {name}=mine.npz")
    return None if text == _FITTED else text


_FITTED, _USUAL = "(fitted)", "(usual)"
_NETWORK = {"weights": Option(_read_path, _FITTED, is_path=True)}


def _prefer(setup: Setup, order: list[str]) -> Prefer:
    return Prefer(list(map(int, distinct_species("the order", order, encoding.own_animals_in(setup).kinds))))


def _strong(setup: Setup, ending: int | None, weights: Weights) -> Strong:
    has_few_deals = encoding.different_deals(setup) < FEW_DEALS
    margin = _NEARLY_EQUAL_IN_FEW_DEALS if has_few_deals else _NEARLY_EQUAL
    return Strong(weights, margin, endings.solved_from(setup, ending))


def _expert(setup: Setup, effort: int, weights: Weights) -> Expert:
    return Expert(weights, compiled("greedy", setup), effort)


def _master(setup: Setup, effort: int, weights: Weights) -> Master | Expert:
    player = _expert(setup, effort, weights)
    return Master(player, effort) if can_be_solved(setup) else player


def can_be_solved(setup: Setup) -> bool:
    """Whether the solver of hidden hands supports these games."""
    return setup.players == 2 and setup.deck_size == setup.species.bit_count()


# The one list of these policies: the functions, the commands and their help all read it.
BUILT_IN: dict[str, Builder] = {
    "random": Builder({}, lambda setup: Random()),
    "greedy": Builder(
        {"weights": Option(_read_weights, "0.6+0.45+0.25+0.1")},
        lambda setup, weights: Greedy(setup, _IN_BAR, weights),
    ),
    "prefer": Builder({"order": Option(_read_order)}, _prefer),
    "learned": Builder(_NETWORK, lambda setup, weights: learned_player(setup, weights), "small"),
    "strong": Builder({"ending": Option(_read_ending, _USUAL), **_NETWORK}, _strong, "large"),
    "search": Builder(
        {"worlds": whole(1_000_000, default=32), "depth": whole(48, default=4), **_NETWORK},
        lambda setup, worlds, depth, weights: Search(weights, worlds, depth),
        "large",
    ),
    "ismcts": Builder(
        {"iterations": whole(2_000_000, default=1000), **_NETWORK},
        lambda setup, iterations, weights: TreeSearch(weights, iterations),
        "large",
    ),
    "expert": Builder({"effort": whole(MAX_EFFORT, default=1), **_NETWORK}, _expert, "large"),
    "master": Builder({"effort": whole(MAX_EFFORT, default=1), **_NETWORK}, _master, "large"),
}


def parse(spec: str) -> tuple[str, dict[str, Any], str]:
    return specs.parse(spec, {name: recipe.options for name, recipe in BUILT_IN.items()})


def check_animals(spec: str) -> None:
    """The rules are not known yet, so any animal that has been made will do. Raises ValueError for others."""
    order = parse(spec)[1].get("order", ())
    try:
        distinct_species("the order", [word for word in order if word not in made_by_name], OURS)
    except ParseError as error:
        raise ParseError(f"{error} ({MAKE_IT_FIRST})") from None


def weights_file(spec: str) -> str | None:
    """The file of weights that a built-in policy's text names, if any."""
    name, options, _ = parse(spec)
    return options["weights"] if BUILT_IN[name].size else None


def handicap_across(spec: str, setups: Sequence[Setup], has_weights: bool = False) -> Handicap:
    """What holds the policy to the same skill under each of these rules."""
    name, options, _ = parse(spec)
    # Only shipped rules have a large network of their own.
    is_small = BUILT_IN[name].size == "large" and not has_weights and not all(map(is_shipped, setups))
    depths = {endings.solved_from(setup, options["ending"]) for setup in setups if name == "strong"}
    return Handicap(is_small, min(depths) if len(depths) > 1 else None)


def network_of(
    spec: str, setup: Setup, given: Network | None = None, handicap: Handicap = NO_HANDICAP
) -> Network | None:
    """The one that a policy plays these games with. `given` is what its file of weights held."""
    size = BUILT_IN[parse(spec)[0]].size
    return None if size is None else given or network_for(setup, "small" if handicap.small_network else size)


@functools.lru_cache(maxsize=32)
def compiled(
    spec: str, setup: Setup, given: Network | None = None, handicap: Handicap = NO_HANDICAP
) -> Player:
    """The core's player for a policy's text."""
    name, options, _ = parse(spec)
    if network := network_of(spec, setup, given, handicap):
        options["weights"] = network.for_core(setup)
    if handicap.ending is not None:
        options["ending"] = handicap.ending
    return BUILT_IN[name].build(setup, **options)


def expert(setup: Setup) -> Expert:
    """The expert that gives advice."""
    return cast(Expert, compiled("expert", setup))


def master(setup: Setup, effort: int) -> Master:
    """The master that advises on games that `can_be_solved`. Each is new, so its memory goes with it."""
    return Master(expert(setup), effort)


def _was_trained_for(network: Network, setup: Setup) -> bool:
    has_same_animals = network.rules.animals == encoding.own_animals_in(setup)
    return (
        has_same_animals
        and encoding.setup(replace(network.rules, animals=encoding.own_animals_in(setup)), setup.players)
        == setup
    )


def notes(spec: str, setup: Setup, given: Network | None = None) -> list[str]:
    """What a result should warn of."""
    (name, options, _), found = parse(spec), []
    if (wanted := options.get("ending")) and (depth := endings.solved_from(setup, wanted)) < wanted:
        found.append(f"{spec} can solve from no more than {depth} cards, since some are hidden till then.")
    if given and not _was_trained_for(given, setup):
        found.append(f"The weights of {spec} were trained for other rules ({given.rules}).")
    if name == "master" and setup.players == 2 and not can_be_solved(setup):
        found.append("With cards set aside the hidden hands cannot be solved, so master plays as expert.")
    return found
