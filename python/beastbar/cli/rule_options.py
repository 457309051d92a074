"""The options for Beasty Bar's rules. Every command that takes rules gets them from here."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import typer

from beastbar.cli.option_groups import Group, Option
from beastbar.cli.options import read_pairs
from beastbar.cli.typed_positions import read_animals
from beastbar.model.bar.cards import Species, distinct_species
from beastbar.model.bar.rules import DEFAULT_RULES, PRINTED_POINTS, Rules

_OPTIONS = {
    "scoring": Option(
        str, "count", "count, points, or the printed points with changes, as in lion=5,hippo=3."
    ),
    "hand_size": Option(int, DEFAULT_RULES.hand_size, "Cards in a hand, 1 to 12."),
    "species": Option(
        str | None, None, 'The animals in play, as in "lion hippo seal". By default all twelve.'
    ),
    "without": Option(str | None, None, "Animals to leave out of the game."),
    "set_aside": Option(int, DEFAULT_RULES.set_aside, "Cards that each player puts away unseen."),
    "queue_size": Option(int, DEFAULT_RULES.queue_size, "So many animals open the door, 3 to 5."),
    "admit": Option(int, DEFAULT_RULES.admit, "So many then enter the bar."),
}
_VERSUS = "versus_"


def _points(text: str, in_play: Sequence[Species]) -> dict[Species, int]:
    typed = read_pairs(text, "species=points, as in lion=5")
    changed = dict(zip(distinct_species("the scoring", list(typed)), typed.values(), strict=True))
    return {species: PRINTED_POINTS[species - 1] for species in in_play} | changed


def _changed(rules: Rules, given: dict[str, Any]) -> Rules:
    changes = {name: value for name, value in given.items() if value is not None}
    species = read_animals("--species", changes["species"]) if "species" in changes else rules.species
    out = read_animals("--without", changes.pop("without", ""))
    changes["species"] = [each for each in species if each not in out]
    if "=" in changes.get("scoring", ""):
        changes["scoring"] = _points(changes["scoring"], changes["species"])
    return replace(rules, **changes)


def _versus(values: dict[str, Any], arguments: dict[str, Any]) -> Rules | None:
    changes = {name.removeprefix(_VERSUS): value for name, value in values.items() if value is not None}
    return _changed(arguments["rules"], changes) if changes else None


_VERSUS_OPTIONS = {
    _VERSUS + name: Option(option.kind | None, None, f"--{name.replace('_', '-')} for a second set of rules.")
    for name, option in _OPTIONS.items()
}
GROUPS = {
    "rules": Group(_OPTIONS, lambda values, _: _changed(DEFAULT_RULES, values)),
    "versus": Group(_VERSUS_OPTIONS, _versus),
}


def check_same_rules(context: typer.Context, typed: Rules, saved: Rules) -> None:
    """An option that was typed must agree with a saved game."""
    for name in _OPTIONS:
        source, rule = context.get_parameter_source(name), "species" if name == "without" else name
        if source and source.name != "DEFAULT" and getattr(typed, rule) != getattr(saved, rule):
            raise ValueError(
                f"a saved game has its own rules ({saved}); leave out --{name.replace('_', '-')}"
            )
